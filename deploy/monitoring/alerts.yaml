# Prometheus alert rules. Every API process reports the same fleet figures, so they are taken with max().
# The label `cause` names each alert's entry in docs/runbook.md, which the service serves.
groups:
  - name: fleetmedic-service
    rules:
      - alert: FleetmedicDown
        expr: absent(fleetmedic_build_info{role=~"api|all"})
        for: 5m
        labels: { severity: critical, cause: ServiceDown }
        annotations:
          summary: No Fleetmedic API process can be scraped. Check its Pods and their logs.
          command: fleetmedic doctor
          runbook_url: '{{ with query "last_over_time(fleetmedic_runbook_info[1d])" }}{{ . | first | label "url" }}{{ end }}#servicedown'
      - alert: FleetmedicDependencyDown
        expr: min by (dependency) (fleetmedic_dependency_up) == 0
        for: 2m
        labels: { severity: critical, cause: DependencyDown }
        annotations:
          summary: Fleetmedic cannot use {{ $labels.dependency }}, so repairs wait.
          command: fleetmedic doctor
          runbook_url: '{{ with query "last_over_time(fleetmedic_runbook_info[1d])" }}{{ . | first | label "url" }}{{ end }}#dependencydown'
      - alert: FleetmedicNoWorkers
        expr: max(fleetmedic_workers) == 0 unless min(fleetmedic_dependency_up) == 0
        for: 2m
        labels: { severity: critical, cause: NoWorkers }
        annotations:
          summary: No worker is running, so no cluster is watched.
          command: fleetmedic get workers
          runbook_url: '{{ with query "last_over_time(fleetmedic_runbook_info[1d])" }}{{ . | first | label "url" }}{{ end }}#noworkers'
      - alert: FleetmedicRepairOverdue
        expr: max(fleetmedic_overdue_repairs) > 0 unless (min(fleetmedic_dependency_up) == 0 or max(fleetmedic_workers) == 0)
        for: 2m
        labels: { severity: critical, cause: RepairOverdue }
        annotations:
          summary: A repair is due and has not been made. Its Machine's decision says why.
          command: fleetmedic status
          runbook_url: '{{ with query "last_over_time(fleetmedic_runbook_info[1d])" }}{{ . | first | label "url" }}{{ end }}#repairoverdue'
      - alert: FleetmedicOverloaded
        expr: rate(fleetmedic_event_loop_busy_seconds_total[5m]) > 0.9
        for: 15m
        labels: { severity: warning, cause: Overloaded }
        annotations:
          summary: "{{ $labels.instance }} is busy nearly all the time. Add processes of its role."
          command: fleetmedic get workers
          runbook_url: '{{ with query "last_over_time(fleetmedic_runbook_info[1d])" }}{{ . | first | label "url" }}{{ end }}#overloaded'
      - alert: FleetmedicQueueBacklog
        expr: max by (queue) (fleetmedic_queue_depth) > 100
        for: 10m
        labels: { severity: warning, cause: QueueBacklog }
        annotations:
          summary: Jobs are piling up in the {{ $labels.queue }} queue.
          command: fleetmedic get workers
          runbook_url: '{{ with query "last_over_time(fleetmedic_runbook_info[1d])" }}{{ . | first | label "url" }}{{ end }}#queuebacklog'
      - alert: FleetmedicReceiverFailing
        expr: max(fleetmedic_failing_receivers) > 0
        for: 5m
        labels: { severity: warning, cause: ReceiverFailing }
        annotations:
          summary: A receiver does not accept Fleetmedic's alerts.
          command: fleetmedic get receiver-deliveries --state retrying,failed
          runbook_url: '{{ with query "last_over_time(fleetmedic_runbook_info[1d])" }}{{ . | first | label "url" }}{{ end }}#receiverfailing'
  # Leave this group out if a receiver sends to the same Alertmanager: it has the same alerts, with their clusters.
  - name: fleetmedic-fleet
    rules:
      - alert: FleetmedicActNow
        expr: max by (cause) (fleetmedic_alerts{severity="critical",cause!~"ServiceDown|DependencyDown|NoWorkers|RepairOverdue"}) > 0
        for: 0s
        labels: { severity: critical }
        annotations:
          summary: "Fleetmedic needs a person now: {{ $labels.cause }} ({{ $value }})."
          command: fleetmedic get attention
          runbook_url: '{{ with query "last_over_time(fleetmedic_runbook_info[1d])" }}{{ . | first | label "url" }}{{ end }}#{{ $labels.cause | toLower }}'
      - alert: FleetmedicNeedsAttention
        expr: max by (cause) (fleetmedic_alerts{severity="warning",cause!~"Overloaded|QueueBacklog|ReceiverFailing"}) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Fleetmedic needs a look: {{ $labels.cause }} ({{ $value }})."
          command: fleetmedic get attention
          runbook_url: '{{ with query "last_over_time(fleetmedic_runbook_info[1d])" }}{{ . | first | label "url" }}{{ end }}#{{ $labels.cause | toLower }}'
