version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    depguard:
      rules:
        only-kits-know-a-puzzle:
          files: ["!$test", "!**/solver/**", "!**/internal/puzzle/*/**", "!**/internal/testkit/**", "!**/render/*.go"]
          deny:
            - pkg: github.com/unstuck/unstuck/solver/colorsort
            - pkg: github.com/unstuck/unstuck/solver/edgematch
            - pkg: github.com/unstuck/unstuck/solver/rushhour
            - pkg: github.com/unstuck/unstuck/solver/sokoban
            - pkg: github.com/unstuck/unstuck/internal/puzzle/colorsort
            - pkg: github.com/unstuck/unstuck/internal/puzzle/edgematch
            - pkg: github.com/unstuck/unstuck/internal/puzzle/rushhour
            - pkg: github.com/unstuck/unstuck/internal/puzzle/sokoban
            - pkg: github.com/unstuck/unstuck/solver/kinds
            - pkg: github.com/unstuck/unstuck/internal/tubetalk
        kits-serve-any-front-end:
          files: ["!$test", "**/internal/puzzle/**"]
          deny:
            - pkg: github.com/unstuck/unstuck/bot
            - pkg: github.com/unstuck/unstuck/internal/cli
            - pkg: github.com/unstuck/unstuck/internal/draw$
            - pkg: github.com/unstuck/unstuck/render
        adapters-know-no-puzzle:
          list-mode: lax
          files: ["!$test", "**/bot/internal/platform/**", "!**/adaptertest/**"]
          allow:
            - github.com/unstuck/unstuck/bot/internal/message
            - github.com/unstuck/unstuck/bot/internal/platform
            - github.com/unstuck/unstuck/internal/pause
            - github.com/unstuck/unstuck/internal/say
          deny:
            - pkg: github.com/unstuck/unstuck
        messages-stand-alone:
          list-mode: strict
          files: ["!$test", "**/bot/internal/message/**"]
          allow:
            - $gostd
            - github.com/unstuck/unstuck/internal/say
        solvers-stay-light:
          list-mode: strict
          files: ["!$test", "**/solver/**", "**/internal/detect/**", "**/internal/lexicon/**", "**/internal/reading/**", "**/internal/say/*.go", "**/internal/tubetalk/**"]
          allow:
            - $gostd
            - golang.org/x/text
            - github.com/unstuck/unstuck/internal/detect$
            - github.com/unstuck/unstuck/internal/lexicon$
            - github.com/unstuck/unstuck/internal/reading$
            - github.com/unstuck/unstuck/internal/say$
            - github.com/unstuck/unstuck/internal/tubetalk$
            - github.com/unstuck/unstuck/solver
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
