# Says what each function that looks at the project sees.
version: 1
name: probe
artifacts: [out/**]
initial: watch
states:
  watch:
    on:
      look:
        do:
          - say: "changed=[{{ changed() }}] since=[{{ changed('watch') }}] fresh={{ fresh('out/note') }}"
          - say: "files=[{{ files('**/*.txt') }}] folder={{ exists('src') }}"
          - say: "commits=[{{ map(commits(), .type + '/' + .scope + ':' + join(.files, '+')) }}]"
      again: watch
      save:
        do: [write: { path: "{{ event.data.path }}", text: saved }]
      end: done
  done: { final: pass }
events:
  save: { data: { path: { type: string } } }
