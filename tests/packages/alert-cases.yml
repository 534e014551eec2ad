# For "promtool test rules". Node a has every fault, and node b is healthy, or just within a threshold.
rule_files: [../../deploy/prometheus-alerts.yml]

tests:
  - name: a fault that lasts alerts, and a short one does not
    interval: 1m
    input_series:
      - {series: 'up{job="waypost", instance="a"}', values: 0x10}
      - {series: 'up{job="waypost", instance="b"}', values: 1x8 0 0}
      - {series: 'up{job="other", instance="c"}', values: 0x10}
      - {series: 'waypost_backend_up{instance="a", backend="database"}', values: 0x10}
      - {series: 'waypost_backend_up{instance="a", backend="redis"}', values: 0x10}
      - {series: 'waypost_backend_up{instance="b", backend="database"}', values: 1x9 0}
      - {series: 'waypost_backend_up{instance="b", backend="redis"}', values: 1x9 0}
      - {series: 'waypost_replica_up{instance="a", replica="r1"}', values: 0x10}
      - {series: 'waypost_replica_up{instance="b", replica="r1"}', values: 1x9 0}
      - {series: 'waypost_replica_lag_seconds{instance="a", replica="r2"}', values: 90x10}
      - {series: 'waypost_replica_lag_seconds{instance="b", replica="r3"}', values: 5x10}
    alert_rule_test:
      - alertname: WaypostNodeDown
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: critical, job: waypost, instance: a}
            exp_annotations: {summary: "a is down, or refuses Prometheus's key."}
      - alertname: WaypostDatabaseDown
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a, backend: database}
            exp_annotations: {summary: "a can't use its database, and serves only cached links."}
      - alertname: WaypostRedisDown
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, backend: redis}
            exp_annotations: {summary: "a can't use its back end redis."}
      - alertname: WaypostReplicaDown
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, replica: r1}
            exp_annotations: {summary: "a can't use the replica r1."}
      - alertname: WaypostReplicaBehind
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, replica: r2}
            exp_annotations: {summary: "The replica r2 is 1m 30s behind."}

  - name: failures count as a share of each node's answers, and an idle node has none
    interval: 1m
    input_series:
      - {series: 'waypost_redirects_total{instance="a", status="3xx"}', values: 0+90x10}
      - {series: 'waypost_redirects_total{instance="a", status="503"}', values: 0+10x10}
      - {series: 'waypost_redirects_total{instance="b", status="3xx"}', values: 0+960x10}
      - {series: 'waypost_redirects_total{instance="b", status="503"}', values: 0+40x10}
      - {series: 'waypost_api_requests_total{instance="a", status="2xx"}', values: 0+3x10}
      - {series: 'waypost_api_requests_total{instance="a", status="5xx"}', values: 0+1x10}
      - {series: 'waypost_api_requests_total{instance="b", status="2xx"}', values: 7x10}
      - {series: 'waypost_api_requests_total{instance="b", status="5xx"}', values: 7x10}
    alert_rule_test:
      - alertname: WaypostVisitsFailing
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations: {summary: "a answers 10% of visits with 503."}
      - alertname: WaypostApiFailing
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: "a answers 25% of API requests with 5xx."}

  - name: one loss alerts, and an old one does not
    interval: 1m
    input_series:
      - {series: 'waypost_changes_total{instance="a", confirmed="false"}', values: 0x18 1 1}
      - {series: 'waypost_changes_total{instance="b", confirmed="false"}', values: 0 1x19}
      - {series: 'waypost_changes_total{instance="b", confirmed="true"}', values: 0+1x20}
      - {series: 'waypost_clicks_dropped_total{instance="a"}', values: 0x18 1 1}
      - {series: 'waypost_clicks_dropped_total{instance="b"}', values: 0 1x19}
    alert_rule_test:
      - alertname: WaypostChangeUnconfirmed
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, confirmed: "false"}
            exp_annotations: {summary: "A change made on a did not reach every node in time."}
      - alertname: WaypostClicksDropped
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: "a has lost clicks that it could not save."}

  - name: the outbox alerts once for the fleet
    interval: 1m
    input_series:
      - {series: 'waypost_outbox_oldest_seconds{instance="a"}', values: 900 960}
      - {series: 'waypost_outbox_oldest_seconds{instance="b"}', values: 900 960}
      - {series: 'waypost_outbox_rows{instance="a", state="waiting"}', values: 9 9}
      - {series: 'waypost_outbox_rows{instance="a", state="dead"}', values: 0 2}
      - {series: 'waypost_outbox_rows{instance="b", state="dead"}', values: 0 2}
    alert_rule_test:
      - {alertname: WaypostOutboxStalled, eval_time: 0m}
      - {alertname: WaypostOutboxDead, eval_time: 0m}
      - alertname: WaypostOutboxStalled
        eval_time: 1m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "A mail or a webhook has waited for 16m 0s."}
      - alertname: WaypostOutboxDead
        eval_time: 1m
        exp_alerts:
          - exp_labels: {severity: warning, state: dead}
            exp_annotations: {summary: "Mails and webhooks that were given up on: 2."}
