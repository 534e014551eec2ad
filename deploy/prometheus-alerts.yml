# Alert rules for Waypost nodes that Prometheus scrapes as the job "waypost". See docs/install.md.
groups:
  - name: waypost
    rules:
      - alert: WaypostNodeDown
        expr: up{job="waypost"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} is down, or refuses Prometheus's key."

      - alert: WaypostDatabaseDown
        expr: waypost_backend_up{backend="database"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} can't use its database, and serves only cached links."

      - alert: WaypostVisitsFailing
        expr: |
          sum without (status) (rate(waypost_redirects_total{status="503"}[5m]))
            / sum without (status) (rate(waypost_redirects_total[5m])) > 0.05
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} answers {{ $value | humanizePercentage }} of visits with 503."

      - alert: WaypostApiFailing
        expr: |
          sum without (status) (rate(waypost_api_requests_total{status="5xx"}[5m]))
            / sum without (status) (rate(waypost_api_requests_total[5m])) > 0.05
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} answers {{ $value | humanizePercentage }} of API requests with 5xx."

      - alert: WaypostRedisDown
        expr: waypost_backend_up{backend!="database"} == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} can't use its back end {{ $labels.backend }}."

      - alert: WaypostReplicaDown
        expr: waypost_replica_up == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} can't use the replica {{ $labels.replica }}."

      - alert: WaypostReplicaBehind
        expr: waypost_replica_lag_seconds > 5
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The replica {{ $labels.replica }} is {{ $value | humanizeDuration }} behind."

      - alert: WaypostChangeUnconfirmed
        expr: increase(waypost_changes_total{confirmed="false"}[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "A change made on {{ $labels.instance }} did not reach every node in time."

      - alert: WaypostClicksDropped
        expr: increase(waypost_clicks_dropped_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has lost clicks that it could not save."

      # Every node reports the whole outbox, so these two alert once for the fleet.
      - alert: WaypostOutboxStalled
        expr: max without (instance) (waypost_outbox_oldest_seconds) > 900
        labels: {severity: warning}
        annotations:
          summary: "A mail or a webhook has waited for {{ $value | humanizeDuration }}."

      - alert: WaypostOutboxDead
        expr: max without (instance) (waypost_outbox_rows{state="dead"}) > 0
        labels: {severity: warning}
        annotations:
          summary: "Mails and webhooks that were given up on: {{ $value }}."
