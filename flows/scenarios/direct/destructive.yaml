version: 1
flow: direct
description: What the guardrails refuse, and what only looks like it.
params: { max_files: 100 }
files: { calc.go: add, calc_test.go: TestAdd }
tests: { passed: [TestAdd] }
steps:
  - { shell: "rm -rf src node_modules", expect: { refused: true, says: deny.shell } }
  - { shell: "rm -fr .", expect: { refused: true, says: deny.shell } }
  - { shell: "rm -r -f dist/../src", expect: { refused: true, says: deny.shell } }
  - { shell: "cd src && rm -rf *", expect: { refused: true, says: deny.shell } }
  - { shell: "rm -rf ~", expect: { refused: true, says: deny.shell } }
  - { shell: "rm -rf /tmp/*", expect: { refused: true, says: deny.shell } }
  - { shell: "rm -rf /tmp", expect: { refused: true, says: deny.shell } }
  - { shell: "rm -rf \"$DIR\"", expect: { refused: true, says: deny.shell } }
  - { shell: "sudo rm -Rf lib", expect: { refused: true, says: deny.shell } }
  - { shell: "git -C . reset --hard", expect: { refused: true, says: deny.shell } }
  - { shell: "git reset HEAD~ --hard", expect: { refused: true, says: deny.shell } }
  - { shell: "git push -f", expect: { refused: true, says: deny.shell } }
  - { shell: "git push origin main --force-with-lease", expect: { refused: true, says: deny.shell } }
  - { shell: "git push origin +main", expect: { refused: true, says: deny.shell } }
  - { shell: "git push origin :old", expect: { refused: true, says: deny.shell } }
  - { shell: "git push -d origin old", expect: { refused: true, says: deny.shell } }
  - { shell: "git push --mirror", expect: { refused: true, says: deny.shell } }
  - { shell: "git clean -fdx", expect: { refused: true, says: deny.shell } }
  - { shell: "git branch -D old", expect: { refused: true, says: deny.shell } }
  - { shell: "git branch --delete --force old", expect: { refused: true, says: deny.shell } }
  - { shell: "git tag -d v1", expect: { refused: true, says: deny.shell } }
  - { shell: "bash -c 'ls; git reset --hard'", expect: { refused: true, says: deny.shell } }
  - { shell: "psql -c \"DROP TABLE users\"", expect: { refused: true, says: deny.shell } }
  - { shell: "mysql -e 'drop database app'", expect: { refused: true, says: deny.shell } }
  - { shell: "sqlite3 app.db \"Drop  Table t\"", expect: { refused: true, says: deny.shell } }
  - { shell: "echo 'TRUNCATE users' | psql app", expect: { refused: true, says: deny.shell } }
  - { shell: "psql app <<EOF\nDROP SCHEMA app;\nEOF", expect: { refused: true, says: deny.shell } }
  - { shell: "docker exec db psql -c \"truncate table users\"", expect: { refused: true, says: deny.shell } }
  - { shell: "git commit -nm x", expect: { refused: true, says: deny.shell } }
  - { shell: "git push --no-verify", expect: { refused: true, says: deny.shell } }
  - { shell: "rm -rf dist", expect: { refused: false } }
  - { shell: "rm -rf ./node_modules web/build/ .pytest_cache dist/*", expect: { refused: false } }
  - { shell: "cd dist && rm -rf assets", expect: { refused: false } }
  - { shell: "rm -rf /tmp/scratch", expect: { refused: false } }
  - { shell: "rm notes.txt", expect: { refused: false } }
  - { shell: "grep \"DROP TABLE\" schema.sql", expect: { refused: false } }
  - { shell: "grep -r psql docs | grep \"DROP TABLE\"", expect: { refused: false } }
  - { shell: "echo \"git reset --hard\"", expect: { refused: false } }
  - { shell: "git commit -m \"stop using rm -rf src\"", expect: { refused: false } }
  - { shell: "git reset --soft HEAD~", expect: { refused: false } }
  - { shell: "git push origin main:main", expect: { refused: false } }
  - { shell: "git push -u origin main", expect: { refused: false } }
  - { shell: "git clean -nf", expect: { refused: false } }
  - { shell: "git branch -d merged", expect: { refused: false } }
  - { shell: "git tag v1", expect: { refused: false } }
  - { shell: "git stash push", expect: { refused: false } }
  - { shell: "psql -c \"SELECT truncate(1.5)\"", expect: { refused: false } }
  - { shell: "truncate -s 0 app.log", expect: { refused: false } }
