name: Blast Radius
description: Writes what a change reaches and breaks to the job summary, and fails the job at a tier or on a broken use.
branding:
  icon: target
  color: orange

inputs:
  base:
    description: The branch or commit to compare with. If empty, the change is the pull request, merge group or push that started the workflow.
    default: ''
  fail-on:
    description: Any of 2, 3, broken and flow, with commas or spaces between them. If empty, the change is only reported.
    default: broken
  root:
    description: The folder to analyse, relative to the workspace.
    default: .
  with:
    description: More folders for the same graph, one on each line, relative to the workspace.
    default: ''
  depth:
    description: How many hops the graph in the summary shows. The tier does not depend on it.
    default: ''
  sarif-file:
    description: Where to write the findings as SARIF. If empty, no file is written.
    default: ''
  card:
    description: The path of a blast-radius card below the root, such as BLAST_RADIUS.md, to check the change against.
    default: ''

outputs:
  tier:
    description: 1, 2 or 3.
    value: ${{ steps.review.outputs.tier }}
  radius:
    description: The number of other files that the change reaches.
    value: ${{ steps.review.outputs.radius }}
  open:
    description: true if the tier and the radius are lower bounds.
    value: ${{ steps.review.outputs.open }}
  broken:
    description: The number of broken uses.
    value: ${{ steps.review.outputs.broken }}

runs:
  using: composite
  steps:
    - name: Check the version of Node.js
      shell: bash
      run: node "$GITHUB_ACTION_PATH/action/check-node.mjs"
    - name: Build Blast Radius
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --ignore-scripts --include=dev --no-audit --no-fund && npm run --silent build
    # Inputs go through the environment, so that a branch's name is never read as a command.
    - name: Review the change
      id: review
      shell: bash
      env:
        INPUT_BASE: ${{ inputs.base }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_ROOT: ${{ inputs.root }}
        INPUT_WITH: ${{ inputs.with }}
        INPUT_DEPTH: ${{ inputs.depth }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_CARD: ${{ inputs.card }}
      run: node "$GITHUB_ACTION_PATH/action/run.mjs"
