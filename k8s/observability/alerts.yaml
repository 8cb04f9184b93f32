# Prometheus alerting rules. The first two expect the scrape job's name to contain "pintail".
groups:
  - name: pintail
    rules:
      - alert: PintailDown
        # With no pod there is no target, and so no series.
        expr: (sum(up{job=~".*pintail.*"}) or vector(0)) == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: No replica of the control plane answers scrapes
          description: Look at their pods, and check that the scraper has the right token.

      - alert: PintailReplicaDown
        expr: up{job=~".*pintail.*"} == 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: A replica of the control plane does not answer scrapes
          description: Jobs go on, but may have no replica to pass to. Look at its pod.

      - alert: PintailNoLeader
        expr: max by (job) (pintail_leader) == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: No replica leads, so no job runs
          description: The replicas' logs say whether they can reach the database.

      - alert: PintailJobsFailing
        expr: sum by (job) (increase(pintail_jobs_ended_total{outcome="system_error"}[15m])) > 2
        labels:
          severity: critical
        annotations:
          summary: Jobs are failing through no fault of their own
          description: Their errors, in the console, name the storage, executor or service that failed.

      - alert: PintailJobsOutOfMemory
        expr: sum by (job) (increase(pintail_jobs_ended_total{outcome="out_of_memory"}[1h])) > 0
        labels:
          severity: warning
        annotations:
          summary: A job ran out of memory even on the largest executor
          description: Add a larger class to PINTAIL_EXECUTOR_CLASSES, or look for skew in the job's findings.

      - alert: PintailExecutorsDelayed
        expr: sum by (job) (pintail_executors_delayed) > 0
        for: 3m
        labels:
          severity: warning
        annotations:
          summary: Executors are not starting
          description: The console's executors page gives the reason, such as a full cluster or a missing image.

      - alert: PintailExecutorsLost
        expr: sum by (job) (increase(pintail_scaling_decisions_total{action="lost"}[15m])) > 2
        labels:
          severity: warning
        annotations:
          summary: Executors keep dying
          description: The console's executors page says how each one ended.

      - alert: PintailAtItsLimit
        expr: >-
          max by (job) (pintail_cluster_memory_bytes{measure="demand"})
          / max by (job) (pintail_cluster_memory_bytes{measure="limit"}) > 1
        for: 30m
        labels:
          severity: info
        annotations:
          summary: Jobs have wanted more than the limit for half an hour
          description: They would end sooner with a higher PINTAIL_MEMORY and PINTAIL_CORES.

      - alert: PintailStorageFailing
        expr: sum by (job) (increase(pintail_task_request_failures_total{peer="storage"}[10m])) > 50
        labels:
          severity: warning
        annotations:
          summary: Requests to object storage are failing
          description: The traces of recent jobs show each request's error.

      - alert: PintailHeapNearlyFull
        expr: >-
          (jvm_memory_used_bytes{area="heap"} / jvm_memory_max_bytes{area="heap"}
          and on (job, instance) pintail_jobs_submitted_total) > 0.9
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: A replica of the control plane is short of heap
          description: Give its pod more memory.

      - alert: PintailTracesDropped
        expr: sum by (job) (increase(pintail_traces_total{outcome="dropped"}[15m])) > 0
        labels:
          severity: info
        annotations:
          summary: The collector is not taking traces
          description: The control plane's log says why. Jobs are unaffected, and the console still shows their traces.
