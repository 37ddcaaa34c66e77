version: 1
name: agreed-items
description: An agreed item of a checklist keeps its words, or the person hears of it.
exports: [agreed, agree, take_in, note_changes]

params:
  texts: { type: list, description: The items as they now read. }
vars:
  agreed: { type: set }

actions:
  agree: [set: { agreed: "{{ items }}" }]
  # While an item is missing, a new one may be standing in for it.
  take_in: [add: { agreed: "{{ len(gone) == 0 ? others : [] }}" }]
  note_changes:
    - note:
        - if: len(gone) > 0 and len(others) > 0
          text: >-
            Agreed as {{ list_of(map(gone, `"` + # + `"`)) }}, and now {{ list_of(map(others, `"` + # + `"`)) }}

let:
  # Items that read alike are numbered, so that one cannot cover for another.
  items: >-
    flatten(map(values(groupBy(params.texts, #)), map(#, #index == 0 ? # : # + " (" + string(#index + 1) + ")")))
  gone: without(vars.agreed, items)
  others: sort(without(items, vars.agreed))
