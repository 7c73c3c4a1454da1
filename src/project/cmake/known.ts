// What is known to leave the names of CMake's results alone. Anything else may make, copy or rename a program.

export const NEUTRAL_COMMAND =
  /^(cmake_(minimum_required|policy)|message|option|else(if)?|end(foreach|function|macro)|include_guard|enable_(language|testing)|add_(test|dependencies|definitions|compile_\w+|link_options)|link_directories|target_(compile_\w+|link_(options|directories)|precompile_headers)|find_package|pkg_(check_modules|search_module)|check_\w+|mark_as_advanced|set_(tests|source_files)_properties|source_group|export|fetchcontent_declare|ament_(package|target_dependencies|export_\w+))$/;

/** These only give a variable a value, which is then not known. */
export const ASSIGNING_COMMAND =
  /^(string|math|unset|cmake_path|separate_arguments|get_\w+|find_(library|path|file|program))$/;

/** CMake's own modules that only define commands and variables. CMAKE_MODULE_PATH can put others in their place. */
export const NEUTRAL_MODULE = /^(FetchContent|ExternalProject|GNUInstallDirs|CTest|GoogleTest|(Check|Find|CMake)\w+)$/;

export const NEUTRAL_PROPERTY =
  /^((C|CXX|CUDA)_\w+|POSITION_INDEPENDENT_CODE|\w*OUTPUT_DIRECTORY\w*|\w*RPATH\w*|(IMPORTED|INTERFACE|COMPILE|LINK|LINKER|INCLUDE)_\w+|(SO)?VERSION|PUBLIC_HEADER|FOLDER|AUTO(MOC|UIC|RCC))$/;

export const RENAMING_VARIABLE =
  /^CMAKE_(\w*(POSTFIX|EXECUTABLE_SUFFIX\w*)|SHARED_\w+_(PREFIX|SUFFIX)\w*|PROJECT_\w*INCLUDE\w*)$/;
