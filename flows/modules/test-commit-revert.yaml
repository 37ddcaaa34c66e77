version: 1
name: test-commit-revert
description: Green is committed, and red takes back what the agent changed since the state was entered.
exports: [has_change, must_discard, unsaved, want_saved, save, discard]

params:
  enabled: { default: true, description: Whether to work this way. }
  red: { default: false, description: Whether the tests are red. }
  subject: { default: "", description: The subject of the next commit. }
  files: { default: [], description: The files of the next commit. With none there is only a checkpoint. }
  own_commits: { default: [], description: The ids of the commits that belong to this work. }
vars:
  unsaved: false # a checkpoint is due

guards:
  has_change:
    expr: params.enabled and len(authored(run.state)) > 0
    message: Any further change must leave the suite green.
  # A new .gitignore could make the person's ignored files look like the agent's.
  must_discard: >-
    has_change and len(to_discard) > 0 and len(within(changed(run.state), "**/.gitignore")) == 0 and params.red

actions:
  want_saved: [set: { unsaved: "{{ params.enabled }}" }]
  # The checkpoint is a tree of its own, so that work which was there before is part of it and comes back.
  save:
    - set: { unsaved: false }
    - run: |
        message={{ params.subject }}
        set -- {{ params.files }}
        export GIT_LITERAL_PATHSPECS=1
        if [ $# -gt 0 ]; then git add -- "$@" && git commit -q -m "$message" -- "$@"; fi
        index=$(git rev-parse --absolute-git-dir)/index
        export GIT_INDEX_FILE="$index.flowgate"
        if [ -f "$index" ]; then cp -p "$index" "$GIT_INDEX_FILE"; fi
        git add -A . && git update-ref refs/worktree/flowgate/checkpoint "$(git write-tree)"
  discard:
    - say:
        all:
          - Red, so tcr has discarded the change to {{ join(to_discard, ", ") }}. Take a smaller step.
          - { if: len(spared) > 0, text: "It left {{ list_of(spared, 20) }}, which may hold the person's work." }
    - run: |
        index=$(git rev-parse --absolute-git-dir)/index
        export GIT_INDEX_FILE="$index.flowgate" GIT_LITERAL_PATHSPECS=1
        git add -A . && git update-ref refs/worktree/flowgate/discarded "$(git write-tree)" &&
          git restore --source=refs/worktree/flowgate/checkpoint --worktree -- {{ to_discard }}

let:
  # Only a file that is surely and wholly the agent's is discarded.
  committed_by_others: commits(run.state) | filter(.sha not in params.own_commits) | map(.files) | flatten()
  to_discard: without(authorship(run.state).named, authorship().shared, committed_by_others)
  spared: without(authored(run.state), to_discard)
