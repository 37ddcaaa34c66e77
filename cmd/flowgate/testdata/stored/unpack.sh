# Lays out the stored project $1 in the working folder. Its folder start/ is the
# commit that the run began at, and left/ what the first release and the agent
# wrote after that. Never make a stored project anew.
set -eu
stored=$(dirname "$0")/$1
cp -R "$stored/start/." .
git init -q -b main
git add -A
# The run names this commit by its hash, which depends on the dates.
GIT_AUTHOR_DATE=2026-01-01T00:00:00Z GIT_COMMITTER_DATE=2026-01-01T00:00:00Z git commit -q -m start
cp -R "$stored/left/." .
echo '*' >.flowgate/state/.gitignore
