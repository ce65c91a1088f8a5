# Faults of the runner, its host and the services around it. docs/logs.md explains the fields and the priorities.
causes:
  - label: Runner lost
    class: infrastructure
    priority: 100
    match:
      - 'runner\b.* lost communication with the server'
      - 'The runner has received a shutdown signal'
      - 'The hosted runner encountered an error while running your job'
  - label: No runner took the job
    class: infrastructure
    priority: 100
    match:
      - 'The job was not acquired by Runner'
      - 'pod failed to come online|is unhealthy with phase status'
      - 'GitHub Actions has encountered an internal error'
  - label: Time limit reached
    class: timeout
    priority: 100
    match:
      - 'has exceeded the maximum execution time'
      - '^The action (''.*'' )?has timed out'

  - label: Disk full
    class: infrastructure
    priority: 90
    near: 400
    match:
      - '(?i)no space left on device'
      - 'There is not enough space on the disk|Disk quota exceeded'
  - label: GPU not reachable
    class: infrastructure
    priority: 90
    near: 300
    match:
      - 'No CUDA GPUs are available|No HIP GPUs are available|^No devices were found'
      - '(?i)no (CUDA|ROCm)-capable device is detected'
      - 'Unable to determine the device handle for GPU|Failed to initialize NVML'
      - 'NVIDIA-SMI has failed|CUDA driver version is insufficient|CUDA driver initialization failed'
      - 'CUDA-capable device\(s\) is/are busy or unavailable|could not select device driver'
      - 'nvidia-container-cli: .*error'
  - label: GPU hardware fault
    class: infrastructure
    priority: 91
    match:
      - 'uncorrectable (ECC|NVLink) error|GPU has fallen off the bus|NVRM: Xid|HW Exception by GPU'
  - label: Docker daemon not reachable
    class: infrastructure
    priority: 88
    near: 100
    transient: true
    match:
      - 'Cannot connect to the Docker daemon|error during connect: .*docker'
      - 'permission denied while trying to connect to the Docker daemon'
  - label: Out of memory
    priority: 86
    near: 300
    match:
      - 'Killed signal terminated program|JavaScript heap out of memory|virtual memory exhausted'
      - 'java\.lang\.OutOfMemoryError|fatal error: runtime: out of memory|LLVM ERROR: out of memory'
      - 'Out of memory: Killed process|\bOOMKilled\b'
  - label: Killed, perhaps for memory
    priority: 66
    near: 40
    pick: last
    match:
      - '^Killed\s*$|: line \d+: +\d+ Killed\b|\(signal: 9, SIGKILL'

  - label: GitHub service fault
    class: infrastructure
    priority: 72
    near: 100
    transient: true
    match:
      - 'Failed to download (archive|action) |Failed to resolve action download info'
      - 'Failed to (CreateArtifact|FinalizeArtifact|ListArtifacts|GetSignedArtifactURL)'
      - 'API rate limit exceeded|exceeded a secondary rate limit'
    unless: '\(409\) Conflict'
  - label: Network or download failed
    class: infrastructure
    priority: 70
    near: 120
    transient: true
    pick: last
    match:
      - '(?i)could not resolve host|Temporary failure (in name resolution|resolving)|Name or service not known'
      - '\b(ECONNRESET|ETIMEDOUT|EAI_AGAIN|ESOCKETTIMEDOUT|ENETUNREACH|ERR_SOCKET_TIMEOUT)\b|getaddrinfo ENOTFOUND'
      - '(?i)connection (reset by peer|timed out)|network is unreachable|no route to host|socket hang up'
      - 'TLS handshake timeout|dial tcp.*(i/o timeout|no such host)|Client\.Timeout exceeded'
      - '(?i)\b50[0234]\b.{0,20}(bad gateway|service (temporarily )?unavailable|gateway time-?out|internal server error)'
      - '(?i)(returned error|HTTP error|HTTP response|status code|HTTP status|response code)\W{1,3}(50[0234]|429)\b'
      - '(?i)429\W{1,3}too many requests|toomanyrequests'
      - 'curl: \((6|7|18|28|35|52|55|56|92)\)'
      - 'RPC failed; |fatal: early EOF|unexpected disconnect while reading|the remote end hung up unexpectedly'
      - 'Failed to connect to \S+ port (443|80|22)\b|Could not connect to \S+:(443|80)\b'
      - 'ReadTimeoutError|CondaHTTPError|IncompleteRead\(|Max retries exceeded with url|RemoteDisconnected'
      - 'UnknownHostException|SocketTimeoutException|Could not transfer artifact .*(Connection reset|timed out)'
      - '^E: Failed to fetch |Hash Sum mismatch|Could not get lock /var/lib/|Failed to download metadata for repo'
      - 'Unable to load the service index for source|trouble with your network connection'
    unless: '\blocalhost\b|127\.0\.0\.1|\[::1\]'
  - label: Image could not be pulled
    class: infrastructure
    priority: 58
    near: 40
    transient: true
    match:
      - 'Error response from daemon:'
      - '^Docker pull failed with exit code'
    unless: 'No such (container|image)|is not running'
  - label: Image not found
    priority: 62
    near: 40
    match:
      - 'manifest unknown|manifest for \S+ not found|pull access denied for|no matching manifest for'

  - label: Artifact of an earlier job is missing
    priority: 68
    match:
      - 'Artifact not found|Unable to find (an artifact with the name|any artifacts)'
  - label: Credentials or permissions
    priority: 67
    near: 100
    match:
      - 'Credentials could not be loaded|Unable to locate credentials|is not authorized to perform|\(AccessDenied\)'
      - 'Resource not accessible by|Bad credentials|Authentication failed for|Permission denied \(publickey'
      - 'could not read Username for|Permission to \S+ denied to|Username and password required'
      - 'Input required and not supplied|unauthorized: authentication required|\bENEEDAUTH\b'

  - label: Command timed out
    class: timeout
    priority: 64
    near: 60
    pick: last
    match:
      - 'Timeout of \d+ms hit|timeout: sending signal|subprocess\.TimeoutExpired|Command took >\d+\w*, returning 124'
  - label: Cancelled
    priority: 56
    match:
      - '^(The operation|A task) was cancell?ed\.'
      - '^The (job|run) was cancell?ed|^Canceling since a higher priority'
  - label: Killed by a signal
    priority: 40
    match: '^Process completed with exit code (134|137|139|143)\.'
  - label: Command timed out
    class: timeout
    priority: 40
    match: '^Process completed with exit code 124\.'
