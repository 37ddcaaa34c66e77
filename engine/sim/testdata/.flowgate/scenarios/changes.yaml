version: 1
flow: probe
ignored: [build]
files: { a.txt: one, src/b.txt: two }
steps:
  - write: { a.txt: changed, src/deep/c.txt: new, out/note: seen, build/x: made, .claude/agent-memory/m: private }
  - fire: look
    expect: { says: ["changed=[a.txt, src/deep/c.txt]", fresh=true, "files=[a.txt, src/b.txt, src/deep/c.txt]"] }
  - commit: { subject: "feat(src): add c", files: [src/deep/c.txt] }
  - fire: again
  - write: { a.txt: one }
  - fire: look
    expect: { says: ["changed=[src/deep/c.txt] since=[a.txt] fresh=false", "commits=[feat/src:src/deep/c.txt]"] }
  - write: { out/note: seen again }
  - shell: ./tidy.sh
    changes: { src: null }
  - fire: look
    expect: { says: ["changed=[src/b.txt]", fresh=false, folder=false] }
  - commit: tidy
  - write: { out/note: and again, gone.txt: brief }
  - write: { gone.txt: null }
  - fire: look
    expect: { says: [fresh=true, "/:.claude/agent-memory/m+out/note+src/b.txt+src/deep/c.txt]"] }
  - commit: { subject: "fix: tidy", replaces: 1 }
  - fire: look
    expect: { says: "c.txt, fix/:.claude/agent-memory/m+out/note+" }
  - fire: save path=../outside
    expect: { refused: true, says: out of the project }
  - fire: save path=.git/config
    expect: { refused: true }
  - fire: save path=new/file.txt
    expect: { files: { new/file.txt: saved } }
