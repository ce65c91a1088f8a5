# Errors of any program, and the lines that tell how a step went.
causes:
  - label: Command not found
    priority: 55
    near: 15
    pick: last
    match:
      - ': command not found|: \d+: \S+: not found$|executable file not found in'
      - 'is not recognized as (an internal or external command|(the|a) name of a cmdlet)'
      - 'error while loading shared libraries|version .GLIBC\w*_[\d.]+. not found'
  - label: Unhandled exception
    priority: 52
    near: 80
    pick: last
    match:
      - '^\s*(Uncaught )?([\w$]+\.)*[A-Z]\w*(Error|Exception)( \[\w+\])?(: |$)'
      - '^Exception: |^Exception in thread "|^Unhandled exception\. |^Caused by: \S'
      - 'Error: Cannot find module '
      - '^\S+\.rb:\d+:in .*\(\w+(::\w+)*Error\)$|PHP Fatal error: '
    unless: 'CalledProcessError|RuntimeError: Error compiling objects'
  - label: Git failed
    priority: 50
    near: 30
    match: '^fatal: \S|^CONFLICT \(|^ ! \[(remote )?rejected\]|^error: (failed to push|pathspec)'
  - label: Files differ from those committed
    priority: 42
    near: 400
    match: '^diff --git a/|^Changes not staged for commit'
  - label: File missing or not accessible
    priority: 38
    near: 8
    pick: last
    match: 'No such file or directory|Permission denied|Cannot find path '
  - label: Error
    priority: 36
    near: 40
    pick: last
    match:
      - '(?i)^\W*(error|fatal)\b'
      - '\b(ERROR|FATAL|CRITICAL)\b|\berror: '
      - 'CalledProcessError'
  - label: Failure
    priority: 30
    near: 15
    pick: last
    match: '(?i)\b(failed|failure|cannot|could not|unable to|not found|invalid|denied|timed out)\b'
    unless: '(?i)\b0 (failed|failure)|(failed|failures?)\W+0\b'

# Never a cause: wrappers that only pass a failure on, echoed commands, warnings, and the names of passing tests.
noise:
  - '^Process completed with exit code (-?\d\d?|12[0-35-9]|13[0-3568]|14[0-24-9]|1[015-9]\d|[2-9]\d\d|-\d{3,}|\d{4,})\.'
  - '^(Error: )?The process .* failed with exit code|^Docker (run|build|start|exec) (failed|fail) with exit code'
  - 'Executing the custom container implementation failed|failed to run script step|command terminated with (non-zero )?exit code'
  - '^(Final attempt failed|Attempt \d+ failed)\. (Reason: )?Child_process exited|^Child_process exited with error code'
  - '^g?make(\[\d+\])?: (\*\*\* (\[.*\] Error \d+|Waiting for)|Leaving directory|Target .* not remade)|^ninja: build stopped'
  - '^npm (ERR!|error)( *$| (code (ELIFECYCLE|\d+)|errno|Exit status|Failed at|This is probably|A complete log|Test failed|Lifecycle script|path |command |workspace |location |   |\S+@\S+ \S+: `))'
  - '^error Command failed with (exit code|signal)|^info Visit https://yarnpkg|ELIFECYCLE\W+(Command|Test) failed'
  - '^\[ERROR\] *($|-> \[Help|To see the full stack|Re-run Maven|For more information|\[Help \d|After correcting|  mvn )'
  - '^(FAILURE: Build failed with|BUILD FAILED|> Run with --|\* Try:|\* Get more help)|^\d+ actionable tasks?: '
  - '^ERROR: InvocationError|^\s*\S+: (FAIL code \d+|exit \d+ \()|^\s*evaluation failed :\(|^ERROR: +\S+: commands failed'
  - '^(exit status \d+|exit \d+|Exit code:? \d+|FAIL)$|^\s*note: This error originates from a subprocess'
  - '^\++ '
  - '^\s+(at \S.*[:)]\d*\)?|File ".*", line \d+.*|raise \w.*)$'
  - '^\W*(\[notice\]|DEPRECATION|npm (WARN|warn|notice) )|^(Warning|warning|\[WARNING\]|\[warn\]):? .*(deprecat|[Rr]etry|[Cc]ache)'
  - '^WARNING: (Running pip|You are using pip|The script|Retrying|Download from)|^ERROR: pip''s dependency resolver'
  - '\b(User|Runtime|Deprecation|Future|Resource)Warning: .*(CUDA|NVML)'
  - '^\s*(✓|✔|√|PASS |ok \d|--- (PASS|SKIP)|=== RUN|\[ +(RUN|OK) +\]|SKIPPED |XFAIL |Passed )|\S::\S+ (.* )?(PASSED|SKIPPED|XFAIL)\b|\.\.\. (ok|skipped .*)$'
  - '^-- (Performing Test|Looking for|Check)|^checking .*\.\.\. '
  - '^(Prepare all required actions|Getting action download info|Download action repository |Cleaning up orphan|Terminate orphan process|Post job cleanup)'

# Something is about to be tried again, or has been.
retries:
  - '(?i)\b(retrying|will retry|trying again|rerunning|re-running|retry \d|attempt \d+ (of \d+ )?failed)'
  - 'Command completed after ([2-9]|\d\d+) attempt|(?i:succeeded (on retry|in new process))'

# A tool's last word that all went well.
successes:
  - 'Command completed after \d+ attempt|(?i:succeeded (on retry|in new process))'
  - '^Successfully (installed|built|tagged|downloaded) |^Status: (Downloaded newer image|Image is up to date)'
  - '^added \d+ packages|^Fetched [\d.,]+ \w+ in |^HEAD is now at |'' saved \['
  - 'BUILD SUCCESS|^Build succeeded\.|Build completed successfully|^\s+Finished .* target\(s\) in '
  - '^=* ?\d+ passed in [\d.]+ ?s'
  - '^=* ?\d+ passed, (\d+ (skipped|deselected|xfailed|xpassed|warnings?|rerun),? )+in [\d.]+ ?s'
  - '^100% tests passed|^test result: ok\.|^Passed! +- Failed: +0|^Tests: +(\d+ (skipped|todo), )*\d+ passed, \d+ total|^\[  PASSED  \] '

# A last word, the runner's or a tool's, that it has failed.
failures:
  - '^Process completed with exit code -?[1-9]|^(Error: )?The process .* failed with exit code|^Docker \w+ (failed|fail) with exit code'
  - '^(The operation|A task) was cancell?ed\.|^The action (''.*'' )?has timed out|The runner has received a shutdown signal'
  - 'Executing the custom container implementation failed|^Final attempt failed|^Child_process exited with error code'
  - '^ *[1-9]\d* FAILED TESTS?$|^The following tests FAILED|^test result: FAILED|^Failed! +- Failed: '
  - '^=+ [1-9]\d* failed\b.* in [\d.]+ ?s'
  - '^=+ [1-9]\d* error\b.* in [\d.]+ ?s'
  - '^=+ [1-9]\d* errors\b.* in [\d.]+ ?s'
  - '^FAILED \((failures|errors)=|^Tests: +[1-9]\d* failed|^\s*[1-9]\d* failing\s*$'
  - '^ninja: build stopped|^\[INFO\] BUILD FAILURE|^BUILD FAILED|^Build FAILED\.|^error: could not compile|Build did NOT complete'
