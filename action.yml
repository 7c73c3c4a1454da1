name: graphvet
description: Check dora dataflows and bridge campaigns, and annotate the pull request with the findings
branding:
  icon: share-2
  color: blue

inputs:
  paths:
    description: Files or folders to check, one on each line. By default, the working directory.
  root:
    description: The folder that holds registry/. With it, a missing registry is an error.
  dora:
    description: The version of dora that judges, such as 0.3.13, or 1 for 1.x. By default, the one that the project uses.
  python:
    description: The Python that the nodes are installed for, or the folder of its environment.
  strict:
    description: With true, a warning fails the job too.
    default: "false"
  deny-unchecked:
    description: With true, a node that could not be checked fails the job.
    default: "false"
  no-cache:
    description: With true, nothing that an earlier run left in the cache is used.
    default: "false"
  dotenv:
    description: A file with variables that the launch will have. Their values are never printed.
  changed-since:
    description: Check only the graphs that a change since this git commit can affect.
  args:
    description: More arguments for `graphvet validate`, one on each line.
  sarif-file:
    description: Also write the findings to this file, as SARIF.
  working-directory:
    description: Where the other inputs' paths start.
    default: .

runs:
  using: composite
  steps:
    - name: Build graphvet
      shell: bash
      run: node "$GITHUB_ACTION_PATH/scripts/build.mjs"

    # Inputs pass through the environment. Written into the script, they would be run as shell text.
    - name: Check the graphs
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GRAPHVET_PATHS: ${{ inputs.paths }}
        GRAPHVET_ROOT: ${{ inputs.root }}
        GRAPHVET_DORA: ${{ inputs.dora }}
        GRAPHVET_PYTHON: ${{ inputs.python }}
        GRAPHVET_STRICT: ${{ inputs.strict }}
        GRAPHVET_DENY_UNCHECKED: ${{ inputs.deny-unchecked }}
        GRAPHVET_NO_CACHE: ${{ inputs.no-cache }}
        GRAPHVET_DOTENV: ${{ inputs.dotenv }}
        GRAPHVET_CHANGED_SINCE: ${{ inputs.changed-since }}
        GRAPHVET_ARGS: ${{ inputs.args }}
        GRAPHVET_SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        arguments=()
        add_flag() { if [ -n "$2" ]; then arguments+=("$1=$2"); fi; }
        add_switch() {
          case "$2" in
            true) arguments+=("--$1") ;;
            false | "") ;;
            *) echo "::error::The input $1 must be true or false."; exit 2 ;;
          esac
        }
        add_lines() {
          while IFS=$' \t\r' read -r line; do
            if [ -n "$line" ]; then arguments+=("$line"); fi
          done <<<"$1"
        }
        add_flag --root "$GRAPHVET_ROOT"
        add_flag --dora "$GRAPHVET_DORA"
        add_flag --python "$GRAPHVET_PYTHON"
        add_flag --changed-since "$GRAPHVET_CHANGED_SINCE"
        add_flag --dotenv "$GRAPHVET_DOTENV"
        add_switch strict "$GRAPHVET_STRICT"
        add_switch deny-unchecked "$GRAPHVET_DENY_UNCHECKED"
        add_switch no-cache "$GRAPHVET_NO_CACHE"
        add_lines "$GRAPHVET_ARGS"
        arguments+=(--)
        add_lines "$GRAPHVET_PATHS"

        validate() { node "$GITHUB_ACTION_PATH/dist/graphvet.js" validate --format "$1" "${arguments[@]}"; }
        if [ -n "$GRAPHVET_SARIF_FILE" ]; then
          mkdir -p -- "$(dirname -- "$GRAPHVET_SARIF_FILE")"
          # The second run gives the same verdict, and says why.
          { validate sarif 2>/dev/null || true; } >"$GRAPHVET_SARIF_FILE"
        fi
        validate github
