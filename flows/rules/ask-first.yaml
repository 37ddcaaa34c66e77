version: 1
description: Merging, installing and changing how the tests run are for the person to decide.

rules:
  merge:
    confirm: { once: [git merge, git pull, gh pr merge, glab mr merge] }
    if: any(calls(), "--abort" not in .options)
    message: This merges branches.
  install:
    confirm:
      once: [npm install, npm i, npm ci, npm add, pnpm install, pnpm i, pnpm add, yarn install, yarn add, bun install,
        bun add, deno install, deno add, pip install, pip3 install, pipx install, uv add, uv sync, uv pip install,
        uv tool install, poetry add, poetry install, pdm add, pdm install, pipenv install, conda install, go get,
        go install, cargo add, cargo install, gem install, bundle add, bundle install, composer require,
        composer install, dotnet add, dotnet tool install, mix deps.get, apt install, apt-get install, brew install]
    message: This installs packages.
  test-settings:
    confirm:
      write:
        - "**/{pytest.ini,.pytest.ini,pytest.toml,tox.ini,.coveragerc,.rspec,phpunit.xml,phpunit.xml.dist,nextest.toml}"
        - "**/{.mocharc.*,{jest,vitest,playwright,ava,stryker}.config.*,{karma,stryker}.conf.*,vitest.workspace.*}"
        - "**/{package.json,pyproject.toml,setup.cfg,Cargo.toml,pom.xml,build.gradle,build.gradle.kts,Gemfile}"
    message: This file says how the tests run, or what is installed.
