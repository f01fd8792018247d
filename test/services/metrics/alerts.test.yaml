rule_files: [../../../deploy/monitoring/alerts.yaml]
evaluation_interval: 1m
tests:
  - name: a healthy fleet raises nothing
    interval: 1m
    input_series:
      - { series: 'fleetmedic_build_info{role="api"}', values: 1x60 }
      - { series: 'fleetmedic_dependency_up{dependency="redis"}', values: 1x60 }
      - { series: fleetmedic_workers, values: 2x60 }
      - { series: fleetmedic_event_loop_busy_seconds_total, values: 0+30x60 }
      - { series: 'fleetmedic_queue_depth{queue="notify"}', values: 3x60 }
      - { series: fleetmedic_failing_receivers, values: 0x60 }
      - { series: fleetmedic_data_age_seconds, values: 60x60 }
      - { series: fleetmedic_outages, values: 0x60 }
      - { series: fleetmedic_tripped_budgets, values: 0x60 }
      - { series: 'fleetmedic_holds{code="OBSERVE_ONLY"}', values: 9x60 }
      - { series: 'fleetmedic_remediations_total{outcome="REPLACED"}', values: 0+1x60 }
      - { series: 'fleetmedic_remediations_total{outcome="FAILED"}', values: 4x60 }
      - { series: fleetmedic_halted_rollouts, values: 0x60 }
      - { series: fleetmedic_overdue_repairs, values: 0x60 }
      - { series: 'fleetmedic_alerts{cause="Outage",severity="critical"}', values: 0x60 }
      - { series: 'fleetmedic_alerts{cause="HoldInPlace",severity="info"}', values: 3x60 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 45m, exp_samples: [] }

  - name: a repair that stays overdue pages, and one that is made a minute late does not
    interval: 1m
    input_series:
      - { series: fleetmedic_overdue_repairs, values: 0 1 1 0 0 1 1 1 1 0 }
      - { series: 'fleetmedic_runbook_info{url="https://medic.example.com/docs/runbook.md"}', values: 1x10 }
    alert_rule_test:
      - { alertname: FleetmedicRepairOverdue, eval_time: 2m, exp_alerts: [] }
      - alertname: FleetmedicRepairOverdue
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: critical, cause: RepairOverdue }
            exp_annotations:
              summary: A repair is due and has not been made. Its Machine's decision says why.
              command: fleetmedic status
              runbook_url: https://medic.example.com/docs/runbook.md#repairoverdue
      - { alertname: FleetmedicRepairOverdue, eval_time: 9m, exp_alerts: [] }

  - name: each fault raises its alert once, however many processes report it
    interval: 1m
    input_series:
      - { series: 'fleetmedic_build_info{role="worker"}', values: 1x60 }
      - { series: 'fleetmedic_runbook_info{url="https://medic.example.com/docs/runbook.md"}', values: 1 }
      - { series: fleetmedic_workers, values: 0x60 }
      - { series: fleetmedic_event_loop_busy_seconds_total, values: 0+58x60 }
      - { series: 'fleetmedic_queue_depth{queue="notify"}', values: 500x60 }
      - { series: fleetmedic_failing_receivers, values: 1x60 }
      - { series: 'fleetmedic_alerts{cause="Incident",severity="critical",instance="a"}', values: 1x60 }
      - { series: 'fleetmedic_alerts{cause="Incident",severity="critical",instance="b"}', values: 1x60 }
      - { series: 'fleetmedic_alerts{cause="NoWorkers",severity="critical"}', values: 1x60 }
      - { series: 'fleetmedic_alerts{cause="ApprovalNeeded",severity="warning"}', values: 4x60 }
      - { series: fleetmedic_outages, values: 10x60 }
      - { series: fleetmedic_overdue_repairs, values: 3x60 }
    promql_expr_test:
      - expr: count by (cause) (ALERTS{alertstate="firing"})
        eval_time: 45m
        exp_samples:
          - { labels: '{cause="ServiceDown"}', value: 1 }
          - { labels: '{cause="NoWorkers"}', value: 1 }
          - { labels: '{cause="Overloaded"}', value: 1 }
          - { labels: '{cause="QueueBacklog"}', value: 1 }
          - { labels: '{cause="ReceiverFailing"}', value: 1 }
          - { labels: '{cause="Incident"}', value: 1 }
          - { labels: '{cause="ApprovalNeeded"}', value: 1 }
    alert_rule_test:
      - alertname: FleetmedicActNow
        eval_time: 45m
        exp_alerts:
          - exp_labels: { severity: critical, cause: Incident }
            exp_annotations:
              summary: "Fleetmedic needs a person now: Incident (1)."
              command: fleetmedic get attention
              runbook_url: https://medic.example.com/docs/runbook.md#incident

  - name: the loss of Redis pages once, and not for the repairs that it delays
    interval: 1m
    input_series:
      - { series: 'fleetmedic_build_info{role="api"}', values: 1x60 }
      - { series: 'fleetmedic_dependency_up{dependency="redis",instance="a"}', values: 0x60 }
      - { series: 'fleetmedic_dependency_up{dependency="redis",instance="b"}', values: 1x60 }
      - { series: 'fleetmedic_alerts{cause="DependencyDown",severity="critical"}', values: 1x60 }
      - { series: fleetmedic_overdue_repairs, values: 3x60 }
    promql_expr_test:
      - expr: count by (cause) (ALERTS)
        eval_time: 45m
        exp_samples: [{ labels: '{cause="DependencyDown"}', value: 1 }]
