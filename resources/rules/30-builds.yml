# Compilers, linkers, build systems, package managers, linters and formatters. The first error is the one to read.
causes:
  - label: Compile error
    class: build
    priority: 76
    match:
      # gcc, clang, swiftc, javac, nvcc
      - '\.(c|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|inl|inc|ipp|tcc|cu|cuh|hip|m|mm|swift|java|f|f90|F90|s|S|zig|proto|td):\d+(:\d+)?: (fatal )?error:'
      - '^\S+:\d+:\d+: fatal error: |internal compiler error'
      - '\S\(\d+\): error: '
      - '\S\(\d+\): error #\d'
      - '\S\(\d+\): catastrophic error'
      # MSVC, C#, F#, Visual Basic, TypeScript
      - '\berror (C|CS|FS|BC|TS|RC|CA|IDE|SA)\d{4,5}\b'
      - '^\s*TS\d{4,5}: .*(is not assignable|does not exist on|Cannot find )|^Type error: '
      # rustc
      - '^error\[E\d+\]'
      # Go
      - '^(vet: )?\S+\.go:\d+:\d+: '
      # Maven, Kotlin, Scala
      - '^\[ERROR\] \S+\.(java|kt|scala|groovy):\[?\d+'
      - '^e: /\S+\.kts?:'
      - '^e: file:\S+\.kts?:'
      - '^\[error\] (-- .*)?\S+\.(scala|java):\d+'
      # Bundlers, Cython, Dart, Haskell, Elixir
      - '^ERROR in \S|Module not found: |\[ERROR\] Could not resolve "|Rollup failed to resolve import|^error during build:'
      - '^Error compiling Cython file'
      - '\.(dart:\d+:\d+: Error|hs:\d+:\d+(-\d+)?: error)|^\*\* \(CompileError\)'
    unless: '\.go:\d+:\d+: .*\([a-z0-9]+\)$'
  - label: Link error
    class: build
    priority: 75
    match:
      - 'undefined reference to |multiple definition of |relocation truncated to fit'
      - '\b(ld|lld|ld\.lld|ld\.gold|ld64\.lld|lld-link|mold|wasm-ld)(\.exe)?: (error: |fatal: |cannot find |library .*not found)'
      - '^Undefined symbols for architecture|^duplicate symbol '
      - '\berror LNK\d{4}'
  - label: CMake error
    class: build
    priority: 73
    match: '^\s*CMake Error\b.*:$'
    then: '\S'
  - label: Configuration failed
    class: build
    priority: 73
    match:
      - '^\s*CMake Error: '
      - '^configure: error: |meson\.build:\d+:\d+: ERROR: '
      - '\*\*\* No rule to make target|\*\*\* missing separator|^ninja: error: '
      - '\berror (NETSDK|MSB|NU)\d{4}'
    unless: 'error MSB(3073|6006|8066)|Unable to load the service index'

  - label: Lint or format check failed
    priority: 71
    match:
      # In three, as RE2 spells out only small classes: ".py:" alone would let every line of pytest past the filter.
      - '^\S+\.py:[1-4]\d*:\d+: [A-Z]{1,4}\d{3,4}\b'
      - '^\S+\.py:[5-8]\d*:\d+: [A-Z]{1,4}\d{3,4}\b'
      - '^\S+\.py:9\d*:\d+: [A-Z]{1,4}\d{3,4}\b'
      - '^\s*--> \S+\.pyi?:\d+:\d+$'
      - '^\S+\.pyi?:\d+(:\d+)?:? (- )?error: '
      - '(?i)^would reformat\b|Imports are incorrectly sorted'
      - '^\s+\d+:\d+ *  error  \s*\S'
      - 'Code style issues found in|^Diff in \S+(:\d+:| at line)'
      - '^\S+\.go:\d+(:\d+)?: .*\([a-z0-9]+\)$'
      - '\.{5}Failed$'
      - 'The following files had format violations|^\[(ERROR|WARN)\] .*\.java:\d+.*\[\w+\]$|\[ant:checkstyle\] \[ERROR\]'
      - '[-^] SC\d{4}'
      - '^\S+\.rb:\d+:\d+: [CWEF]: '
      - '\berror (WHITESPACE|IMPORTS|FINALNEWLINE):|\.md:\d+(:\d+)? (error )?MD\d{3}/'
      - '^\s*Error \([A-Z0-9_]+\) \S|^>>> Lint for '
  - label: Lint or format check failed
    priority: 77
    match: 'error: code should be clang-formatted|: error: .*\[[\w.,-]+,-warnings-as-errors\]'

  - label: Dependency could not be resolved
    class: build
    priority: 65
    match:
      # pip, uv, Poetry, conda
      - 'ERROR: (Could not find a version that satisfies|No matching distribution|Cannot install |ResolutionImpossible)'
      - 'ERROR: (Package .* requires a different Python|Could not open requirements file)'
      - 'No solution found when resolving|version solving failed|pyproject\.toml changed significantly|lockfile .*needs to be updated'
      - 'PackagesNotFoundError|ResolvePackageNotFound|UnsatisfiableError|Could not solve for environment specs'
      # npm, Yarn, pnpm
      - '^npm (ERR!|error) (code (ERESOLVE|ETARGET|E404|EINTEGRITY|EBADENGINE)|`npm ci` can only)'
      - 'ERR_PNPM_(OUTDATED_LOCKFILE|NO_MATCHING|FETCH_404|LOCKFILE|UNSUPPORTED)'
      - 'Your lockfile needs to be updated|The lockfile would have been modified|The engine "\w+" is incompatible'
      # Cargo, Go
      - '^error: (failed to select a version|no matching package|the lock file .* needs to be updated|package .* cannot be built)'
      - 'missing go\.sum entry|updates to go\.mod needed|no required module provides package|^go: .*(unknown revision|requires go >=)'
      # Maven, Gradle, Bundler, Composer, system packages
      - 'Could not resolve (dependencies for project|all (files|dependencies|artifacts) for)|Non-resolvable parent POM'
      - 'Bundler could not find compatible|Could not find gem |Your requirements could not be resolved'
      - '^E: (Unable to locate package|Package .* has no installation candidate|Unable to correct problems|Version .* was not found)'
      - 'No match for argument: |ERROR: unable to select packages|No available formula with the name'
  - label: Tool or action not available
    priority: 65
    match:
      - 'Unable to resolve action |Can''t find ''action\.yml''|uses a deprecated version of'
      - '[Vv]ersion .* (with arch(itecture)? \S+ )(was )?not found|Unable to find (Node|Go) version'

  - label: Build failed
    class: build
    priority: 59
    match: '^\* What went wrong:'
    then: '\S'
  - label: Build failed
    class: build
    priority: 57
    match:
      - '^\[ERROR\] Failed to execute goal '
      - '^ERROR: \S+:\d+:\d+: '
      - '^FAILED: \S'
      - '^Warning, treated as error:|^(Sphinx|Extension) error'
    unless: '^FAILED: Build did NOT'
  - label: Build failed
    class: build
    priority: 54
    near: 300
    match: '^\s*error: \S'
    unless:
      - 'error: (subprocess-exited-with-error|metadata-generation-failed|legacy-install-failure|could not compile|aborting due to)'
      - 'error: (test failed|process didn|command .* failed|[Rr]ecipe .* failed|failed to push|pathspec|No such remote)'
  - label: Build failed
    class: build
    priority: 46
    near: 200
    match:
      - '^error: could not compile|error: command .* failed|Failed building wheel for|Failed to build '
      - '^ERROR: (failed to build: )?failed to solve|^The command .* returned a non-zero code'
      - 'collect2(\.exe)?: error|linker command failed'
