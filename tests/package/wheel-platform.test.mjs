import { expect, test } from "vitest";
import { linuxTag, macTag } from "../../wheel/platform.mjs";

const elf = (libraries, versions) =>
  [
    ...libraries.map((name) => ` 0x01 (NEEDED)  Shared library: [${name}]`),
    ...versions.map((name) => `  0x0010:   Name: ${name}  Flags: none  Version: 4`),
  ].join("\n");

test.each([
  [["GLIBC_2.2.5", "GLIBC_2.9"], 17],
  [["GLIBC_2.28", "GLIBC_2.3", "GLIBCXX_3.4.9", "GLIBCXX_3.4.21", "CXXABI_1.3.9", "GCC_3.4"], 28],
  [["GLIBC_2.17", "GLIBCXX_3.4.26"], 31],
])("a program that needs %j runs from glibc 2.%i", (versions, glibc) => {
  expect(linuxTag(elf(["libc.so.6", "libstdc++.so.6"], versions), "aarch64")).toBe(`manylinux_2_${glibc}_aarch64`);
});

test.each([
  [["libc.so.6", "libssl.so.3", "libatomic.so.1"], ["GLIBC_2.28"], "libssl.so.3, libatomic.so.1"],
  [["libc.musl-x86_64.so.1"], [], "musl"],
  [["libc.so.6"], ["GLIBC_2.28", "GLIBCXX_3.4.32"], "newer"],
  [["libc.so.6"], ["GLIBC_2.28", "GLIBC_PRIVATE"], "newer"],
  [[], [], "glibc"],
])("a program with %j and %j is refused", (libraries, versions, reason) => {
  expect(() => linuxTag(elf(libraries, versions), "x86_64")).toThrow(reason);
});

test("a macOS tag promises no version that is too old, and no library of a package manager", () => {
  const listing = (version, path) => `minos ${version}\n cmd LC_LOAD_DYLIB\n cmdsize 56\n name ${path} (offset 24)`;
  expect(macTag(listing("11.0", "/usr/lib/libc++.1.dylib"), "arm64")).toBe("macosx_11_0_arm64");
  expect(macTag(listing("13.5", "/usr/lib/libc++.1.dylib"), "arm64")).toBe("macosx_14_0_arm64");
  expect(() => macTag(listing("14.0", "/opt/brew/libuv.1.dylib"), "arm64")).toThrow("libuv");
});
