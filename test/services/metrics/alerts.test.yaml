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
    promql_expr_test:
      - { expr: ALERTS, eval_time: 45m, exp_samples: [] }

  - name: a repair that stays overdue pages, and one that is made a minute late does not
    interval: 1m
    input_series:
      - { series: fleetmedic_overdue_repairs, values: 0 1 1 0 0 1 1 1 1 0 }
    alert_rule_test:
      - { alertname: FleetmedicRepairOverdue, eval_time: 2m, exp_alerts: [] }
      - alertname: FleetmedicRepairOverdue
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: A repair is due and has not been made. Its Machine's decision says why. }
      - { alertname: FleetmedicRepairOverdue, eval_time: 9m, exp_alerts: [] }

  - name: each fault raises its alert once, however many processes report it
    interval: 1m
    input_series:
      - { series: 'fleetmedic_build_info{role="worker"}', values: 1x60 }
      - { series: 'fleetmedic_dependency_up{dependency="redis",instance="a"}', values: 0x60 }
      - { series: 'fleetmedic_dependency_up{dependency="redis",instance="b"}', values: 1x60 }
      - { series: fleetmedic_workers, values: 0x60 }
      - { series: fleetmedic_event_loop_busy_seconds_total, values: 0+58x60 }
      - { series: 'fleetmedic_queue_depth{queue="notify"}', values: 500x60 }
      - { series: fleetmedic_failing_receivers, values: 1x60 }
      - { series: fleetmedic_data_age_seconds, values: 0+60x60 }
      - { series: 'fleetmedic_outages{instance="a"}', values: 1x60 }
      - { series: 'fleetmedic_outages{instance="b"}', values: 1x60 }
      - { series: fleetmedic_tripped_budgets, values: 1x60 }
      - { series: 'fleetmedic_holds{code="RETRIES_EXHAUSTED"}', values: 1x60 }
      - { series: 'fleetmedic_remediations_total{outcome="FAILED"}', values: 0x20 1x40 }
      - { series: fleetmedic_halted_rollouts, values: 1x60 }
      - { series: fleetmedic_overdue_repairs, values: 3x60 }
    promql_expr_test:
      - expr: count(ALERTS{alertstate="firing"})
        eval_time: 45m
        exp_samples: [{ labels: "{}", value: 13 }]
      - expr: count(count by (alertname) (ALERTS{alertstate="firing"}))
        eval_time: 45m
        exp_samples: [{ labels: "{}", value: 13 }]
