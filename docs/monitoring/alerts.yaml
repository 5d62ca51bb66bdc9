groups:
  - name: countersign
    rules:
      - alert: CountersignDown
        expr: up{job="countersign"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} does not answer, so it sends no alerts of its own"
      - alert: CountersignStaleHeartbeat
        expr: max by (desk) (countersign_heartbeat_stale) == 1
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.desk }} has no heartbeat"
      - alert: CountersignCriticalAlert
        expr: max by (kind) (countersign_alerts_firing{kind=~"fatal-error|restarts|audit-failed"}) > 0
        labels: { severity: critical }
        annotations:
          summary: "Countersign reports {{ $labels.kind }}. See /operations."
      - alert: CountersignWarningAlert
        expr: max by (kind) (countersign_alerts_firing{kind=~"http-errors|guardrails|unfinished-run"}) > 0
        labels: { severity: warning }
        annotations:
          summary: "Countersign reports {{ $labels.kind }}. See /operations."
      - alert: CountersignOutboxStuck
        expr: max by (desk) (countersign_outbox_lag_seconds) > 900
        labels: { severity: warning }
        annotations:
          summary: "A delivery on {{ $labels.desk }} has waited for over 15 minutes"
      - alert: CountersignDrainBehind
        expr: max by (log) (countersign_drain_lag_seconds) > 900
        labels: { severity: warning }
        annotations:
          summary: "The drain is over 15 minutes behind on {{ $labels.log }}"
      - alert: CountersignNewDeadLetters
        expr: max by (desk) (delta(countersign_dead_letters[15m])) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.desk }} has new dead letters"
