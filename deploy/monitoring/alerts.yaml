# Prometheus alert rules. Every API process reports the same fleet figures, so they are taken with max().
groups:
  - name: fleetmedic-service
    rules:
      - alert: FleetmedicDown
        expr: absent(fleetmedic_build_info{role=~"api|all"})
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No Fleetmedic API process can be scraped.
      - alert: FleetmedicDependencyDown
        expr: min by (dependency) (fleetmedic_dependency_up) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: Fleetmedic cannot use {{ $labels.dependency }}, so repairs wait.
          description: Its /readyz and "fleetmedic doctor" name the cause.
      - alert: FleetmedicRepairOverdue
        expr: max(fleetmedic_overdue_repairs) > 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: A repair is due and has not been made. Its Machine's decision says why.
      - alert: FleetmedicNoWorkers
        expr: max(fleetmedic_workers) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No worker is running, so no cluster is watched.
      - alert: FleetmedicOverloaded
        expr: rate(fleetmedic_event_loop_busy_seconds_total[5m]) > 0.9
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} is busy nearly all the time. Add processes of its role."
      - alert: FleetmedicQueueBacklog
        expr: max by (queue) (fleetmedic_queue_depth) > 100
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Jobs are piling up in the {{ $labels.queue }} queue.
      - alert: FleetmedicReceiverFailing
        expr: max(fleetmedic_failing_receivers) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: A receiver does not accept Fleetmedic's alerts.
  - name: fleetmedic-fleet
    rules:
      - alert: FleetmedicDataStale
        expr: max(fleetmedic_data_age_seconds) > 600
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: A cluster has not been read for over ten minutes, so its Machines are not repaired.
      - alert: FleetmedicOutage
        expr: max(fleetmedic_outages) > 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: A cluster or zone has an outage, and its repairs are held.
      - alert: FleetmedicIncident
        expr: max by (kind) (fleetmedic_incidents) > 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: Several clusters share a fault, and their repairs are held. Run fleetmedic get incidents.
      - alert: FleetmedicBudgetExhausted
        expr: max(fleetmedic_tripped_budgets) > 0
        labels: { severity: critical }
        annotations:
          summary: A remediation budget is tripped. Find the common cause before you reset it.
      - alert: FleetmedicRepairsNeedAttention
        expr: max by (code) (fleetmedic_holds{code=~"RETRIES_EXHAUSTED|CONTROL_PLANE_QUORUM|POLICY_CONFLICT|AWAITING_APPROVAL"}) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: Repairs have been held as {{ $labels.code }} for half an hour.
      - alert: FleetmedicRepairsFailing
        expr: max(sum without (outcome) (increase(fleetmedic_remediations_total{outcome=~"FAILED|TIMED_OUT"}[1h]))) > 0
        labels: { severity: warning }
        annotations:
          summary: A repair failed or timed out in the last hour.
      - alert: FleetmedicRolloutStuck
        expr: max(fleetmedic_halted_rollouts) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: A halted rollout waits to be resumed or aborted.
