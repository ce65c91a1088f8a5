# Test runners, sanitizers and crashes. Tests rank above compilers: if tests ran and failed, the build had worked.
causes:
  - label: Sanitizer report
    class: test
    priority: 85
    match:
      - '(ERROR|WARNING|FATAL): (Address|Leak|Memory|Thread|HWAddress|UndefinedBehavior)Sanitizer'
      - '^WARNING: DATA RACE'
  - label: Undefined behaviour
    class: test
    priority: 74
    match: ':\d+:\d+: runtime error: '
  - label: Test timed out
    class: timeout
    priority: 83
    match:
      - '^panic: test timed out after'
      - 'Test +#\d+: .*\*\*\*Timeout'

  # pytest, unittest
  - label: Test failed
    class: test
    priority: 84
    match: 'FAILED CONSISTENTLY: '
  - label: Test failed
    class: test
    priority: 82
    match: '^_{2,} ERROR (collecting|at setup of|at teardown of) .* _{2,}$|^ImportError while loading conftest'
  - label: Test failed
    class: test
    priority: 83
    match: '^E   \s*\S'
  - label: Test failed
    class: test
    priority: 82
    match:
      - '^FAILED (\[[\d.]+s\] )?\S+::\S'
      - '^ERROR [\w/\\.-]+\.py(::\S+)?( - |$)'
  - label: Test failed
    class: test
    priority: 81
    match:
      - '^(FAIL|ERROR): \S+ \([\w.]+\)'
      - '^(FAIL|ERROR) \[[\d.]+s\]: \S+ \([\w.]+\)'
      - '\S::\S.* FAILED\b'

  # Jest, Vitest, Mocha, Playwright, Karma, TAP
  - label: Test failed
    class: test
    priority: 82
    match:
      - '^\s*● \S'
      - '^\s*FAIL  .* (>|\[) \S'
      - '^\s+\d+\) \[[\w -]+\] › '
    unless: '● (Console|Deprecation|Validation Warning)|\.(service|socket) - |●.*●'
  - label: Test failed
    class: test
    priority: 82
    match: '^\s*\d+ failing\s*$'
    then: '^\s*\w*(Error|Exception)\b'
  - label: Test failed
    class: test
    priority: 78
    match:
      - '^\s*FAIL \s*\S+.*\.[cm]?[jt]sx?\b'
      - '^\s*not ok \d+'
      - '^(Chrome|Firefox|HeadlessChrome|Safari|PhantomJS)[^)]*\) [^:].* FAILED$'
      - '^\s*✖ failing tests:'
    unless: '# (TODO|SKIP)'

  # GoogleTest, CTest, Catch2, doctest, Boost.Test, Qt Test, Bazel, Meson, Automake, lit, XCTest
  - label: Test failed
    class: test
    priority: 82
    match:
      - '^(\d+: )?(\S+:\d+|unknown file): Failure$'
      - '^\S+:\d+: (FAILED:|(FATAL )?ERROR: (CHECK|REQUIRE))'
      - '\(\d+\): (fatal )?error: (in "|Expected|Value of)'
      - '^FAIL!  : '
      - ':\d+: error: (-\[.*\]|[\w.]+) : (XCT|failed)'
  - label: Test failed
    class: test
    priority: 80
    match:
      - '\[  FAILED  \] \w'
      - 'Test +#\d+: .*\*\*\*(Failed|Exception|Not Run)|Test +#\d+: .*Subprocess aborted'
      - '^//\S+ +(FAILED|TIMEOUT) in '
      - '^ *\d+/\d+ .* FAIL +[\d.]+s'
      - '^FAIL: \S'
      - '^Test Case ''.*'' failed'

  # Go, Rust
  - label: Test failed
    class: test
    priority: 82
    match:
      - '^\s*--- FAIL: '
      - '^=== FAIL: '
      - '^\s*\[FAILED\] \S'
  - label: Test failed
    class: test
    priority: 82
    match: '^---- .+ stdout ----$'
    then: 'panicked at |^Error: |^error'
  - label: Test failed
    class: test
    priority: 80
    match:
      - '^test .+ \.\.\. FAILED'
      - '^\s+(FAIL|SIGSEGV|SIGABRT) \[ *[\d.]+s\] '

  # JUnit through Maven, Gradle, Ant and sbt; .NET
  - label: Test failed
    class: test
    priority: 82
    match:
      - '<<< (FAILURE|ERROR)!'
      - '^\S.* > .+ FAILED\s*$'
      - '\*\*\* FAILED \*\*\*'
      - '^\s*\[junit\] .*FAILED'
      - '^\s+Failed \S.* \[(< )?\d[\w .]*\]\s*$'
    unless: '^\S*\s*Tests run: |^> Task '
  - label: Test failed
    class: test
    priority: 80
    match: '^\[xUnit\.net .*\[FAIL\]$'

  # RSpec, Minitest, PHPUnit, ExUnit, Perl, Julia, R, Dart
  - label: Test failed
    class: test
    priority: 81
    match:
      - '^\s+Failure/Error:'
      - '^\s*(\d+\) )?Failure:\s*$'
      - '^\s+\d+\) (test|doctest) .+ \([\w.]+\)$'
      - '^#\s+Failed test '
      - ': (Test Failed|Error During Test) at '
      - '── (Failure|Error) \('
  - label: Test failed
    class: test
    priority: 81
    match: '^There (was|were) \d+ (failure|error)s?:$'
    then: '^1\) '

  # Summaries, for when the details have a form that no rule knows.
  - label: Tests failed
    class: test
    priority: 63
    match:
      - '^=* ?[1-9]\d* failed\b.* in [\d.]+ ?s'
      - '^FAILED \((failures|errors)='
      - '^\s*Tests:? +[1-9]\d* failed'
      - 'Tests run: \d+, Failures: ([1-9]|\d+, Errors: [1-9])'
      - '^Failed! +- Failed: '
      - '^test result: FAILED'
      - '^FAIL\t\S+\t[\d.]+s'
      - '^The following tests FAILED'
      - '\d+ (examples|tests|specs), [1-9]\d* failures?'
  - label: Coverage too low
    class: test
    priority: 63
    match: 'Required test coverage of .* not reached|Coverage failure: |coverage threshold for .* not met|does not meet .*threshold'

  - label: Crash
    class: test
    priority: 77
    near: 600
    match:
      - 'Segmentation fault|\(core dumped\)|Illegal instruction|Bus error|Abort trap: 6'
      - '^Fatal Python error: |^Windows fatal exception: '
      - '^terminate called (after throwing|without)'
      - '^panic: |^fatal error: (all goroutines|concurrent map|unexpected signal)'
      - 'A fatal error has been detected by the Java Runtime|The forked VM terminated without|Test host process crashed'
      - ': Assertion .+ failed\.$|double free or corruption|stack smashing detected'
      - '\(signal: \d+, SIG(SEGV|ABRT|ILL|BUS)'
  - label: Panic
    priority: 61
    near: 200
    match: '^\s*thread ''.*'' (\(\d+\) )?panicked at '
