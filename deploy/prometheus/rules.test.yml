# promtool test rules deploy/prometheus/rules.test.yml
# Series have a sample a minute. A case without exp_alerts expects silence.
rule_files: [rules.yml]

tests:
  - name: a story is new once, from its third publisher, though it is retitled and leaves the top for a time
    interval: 1m
    input_series:
      - series: crosswire_top_story_publishers{job="crosswire",story="s1",title="Port shut",link="http://news.test/stories/s1"}
        values: 2x9 3x4 stale
      - series: crosswire_top_story_publishers{job="crosswire",story="s1",title="Storm shuts port",link="http://news.test/stories/s1"}
        values: _x15 5x20 stale _x60 6x20
    alert_rule_test:
      - { alertname: CrosswireNewStory, eval_time: 9m }
      - alertname: CrosswireNewStory
        eval_time: 20m
        exp_alerts:
          - exp_labels: { job: crosswire, severity: info, story: s1 }
            exp_annotations:
              summary: Storm shuts port
              action: Read it at http://news.test/stories/s1
      - { alertname: CrosswireNewStory, eval_time: 30m }
      - { alertname: CrosswireNewStory, eval_time: 100m }

  - name: the demo's fiction is no news
    interval: 1m
    input_series:
      - series: crosswire_top_story_publishers{job="crosswire",story="s1",demo="true"}
        values: _x10 5x60
      - series: crosswire_blind_spot_publishers{job="crosswire",story="s1",demo="true"}
        values: _x10 5x60
    alert_rule_test:
      - { alertname: CrosswireNewStory, eval_time: 12m }
      - { alertname: CrosswireBlindSpot, eval_time: 12m }

  - name: a blind spot is told of once
    interval: 1m
    input_series:
      - series: crosswire_blind_spot_publishers{job="crosswire",story="s1",title="Port shut",link="http://news.test/stories/s1"}
        values: _x10 5x60
    alert_rule_test:
      - alertname: CrosswireBlindSpot
        eval_time: 12m
        exp_alerts:
          - exp_labels: { job: crosswire, severity: info, story: s1 }
            exp_annotations:
              summary: "Not in your languages: Port shut"
              action: Read it at http://news.test/stories/s1
      - { alertname: CrosswireBlindSpot, eval_time: 40m }

  - name: a service is down when it is absent or only stands by, and not while one copy works
    interval: 1m
    input_series:
      - series: crosswire_stage_active{job="crosswire",stage="ingest"}
        values: 1x60
      - series: crosswire_stage_active{job="crosswire",stage="embed"}
        values: 1x20 stale
      - series: crosswire_stage_active{job="crosswire",stage="cluster",instance="a"}
        values: 1x60
      - series: crosswire_stage_active{job="crosswire",stage="cluster",instance="b"}
        values: 0x60
      - series: crosswire_stage_active{job="crosswire",stage="summarizer"}
        values: 0x5 1x54
      - series: crosswire_stage_active{job="crosswire",stage="alerter"}
        values: 1x20 0x39
      - series: crosswire_listed_stories{job="crosswire",status="open"}
        values: 4x20 stale
    alert_rule_test:
      - { alertname: CrosswireServiceDown, eval_time: 25m }
      - alertname: CrosswireServiceDown
        eval_time: 40m
        exp_alerts:
          - exp_labels: { job: crosswire, severity: critical, stage: embed }
            exp_annotations:
              summary: No process is running embed.
              action: Read its last log lines, and /readyz if it is up. Its input waits, so nothing is lost yet.
          - exp_labels: { job: crosswire, severity: critical, stage: alerter }
            exp_annotations:
              summary: No process is running alerter.
              action: Read its last log lines, and /readyz if it is up. Its input waits, so nothing is lost yet.
          - exp_labels: { job: crosswire, severity: critical, stage: api }
            exp_annotations:
              summary: No process is running api.
              action: Read its last log lines, and /readyz if it is up. Its input waits, so nothing is lost yet.

  - name: a step takes too long
    interval: 1m
    input_series:
      - series: crosswire_stage_step_seconds{job="crosswire",stage="embed"}
        values: 0+60x10
    alert_rule_test:
      - { alertname: CrosswireStageStuck, eval_time: 5m }
      - alertname: CrosswireStageStuck
        eval_time: 8m
        exp_alerts:
          - exp_labels: { job: crosswire, severity: critical, stage: embed }
            exp_annotations:
              summary: embed has been on one step for 8m 0s.
              action: Check the disk, the brokers and any embeddings server. A restart is safe, and repeats the step.

  - name: lag that lasts is told of, not added over copies, and a burst is not
    interval: 1m
    input_series:
      - series: crosswire_stage_lag_records{job="crosswire",stage="embed",instance="a"}
        values: 2000x30
      - series: crosswire_stage_lag_records{job="crosswire",stage="embed",instance="b"}
        values: 2000x30
      - series: crosswire_stage_lag_records{job="crosswire",stage="cluster"}
        values: 9000x10 0x20
    alert_rule_test:
      - { alertname: CrosswireStageLagging, eval_time: 10m }
      - alertname: CrosswireStageLagging
        eval_time: 20m
        exp_alerts:
          - exp_labels: { job: crosswire, severity: warning, stage: embed }
            exp_annotations:
              summary: 2000 records wait for embed.
              action: If the lag is not falling, give the stage more CPU, or more copies if it is embed or summarizer.

  - name: summaries become slow
    interval: 1m
    input_series:
      - series: crosswire_revision_delay_seconds_bucket{job="crosswire",le="60"}
        values: 0+10x60 600x60
      - series: crosswire_revision_delay_seconds_bucket{job="crosswire",le="300"}
        values: 0+10x121
      - series: crosswire_revision_delay_seconds_bucket{job="crosswire",le="+Inf"}
        values: 0+10x121
    alert_rule_test:
      - { alertname: CrosswireSummariesSlow, eval_time: 60m }
      - alertname: CrosswireSummariesSlow
        eval_time: 110m
        exp_alerts:
          - exp_labels: { job: crosswire, severity: warning }
            exp_annotations:
              summary: One article in twenty takes more than a minute from fetch to summary.
              action: Find the stage that lags on the operations dashboard, and give it more CPU.

  - name: the news stops
    interval: 1m
    input_series:
      - series: crosswire_cluster_articles_total{job="crosswire",outcome="opened"}
        values: 0+1x60 60x180
    alert_rule_test:
      - { alertname: CrosswireSilent, eval_time: 3h }
      - alertname: CrosswireSilent
        eval_time: 4h
        exp_alerts:
          - exp_labels: { job: crosswire, severity: warning }
            exp_annotations:
              summary: No article has reached a story for two hours.
              action: Run "crosswire feeds list" to see when each feed last had news, and check the lag of embed.

  - name: a few feeds fail, then many, then all
    interval: 1m
    input_series:
      - series: crosswire_feeds{job="crosswire",state="ok"}
        values: 9x59 6x59 0x30
      - series: crosswire_feeds{job="crosswire",state="failing"}
        values: 1x59 3x59 9x30
      - series: crosswire_feeds{job="crosswire",state="gone"}
        values: 0x59 1x90
    alert_rule_test:
      - { alertname: CrosswireFeedsDown, eval_time: 59m }
      - alertname: CrosswireFeedsDown
        eval_time: 100m
        exp_alerts:
          - exp_labels: { job: crosswire, severity: warning }
            exp_annotations:
              summary: 40% of the feeds are failing or gone.
              action: Run "crosswire feeds list" for each one's error, and replace those that are gone or blocked.
      - { alertname: CrosswireAllFeedsDown, eval_time: 119m }
      - alertname: CrosswireAllFeedsDown
        eval_time: 135m
        exp_alerts:
          - exp_labels: { job: crosswire, severity: critical }
            exp_annotations:
              summary: No feed answers.
              action: Check DNS, the proxy and the firewall between ingest and the internet.

  - name: the model does not come
    interval: 1m
    input_series:
      - series: crosswire_encoder_ready{job="crosswire"}
        values: 0x40 1x10
    alert_rule_test:
      - { alertname: CrosswireWithoutModel, eval_time: 20m }
      - alertname: CrosswireWithoutModel
        eval_time: 35m
        exp_alerts:
          - exp_labels: { job: crosswire, severity: warning }
            exp_annotations:
              summary: The model is missing, so articles wait and no story is written.
              action: The log names the cause. Allow the download, set HF_ENDPOINT to a mirror, or give --model a folder.
      - { alertname: CrosswireWithoutModel, eval_time: 45m }

  - name: the translator fails now and then, and later always
    interval: 1m
    input_series:
      - series: crosswire_translations_total{job="crosswire",outcome="failed"}
        values: 0+1x150
      - series: crosswire_translations_total{job="crosswire",outcome="translated"}
        values: 0+5x60 300x90
    alert_rule_test:
      - { alertname: CrosswireTranslatorFailing, eval_time: 60m }
      - alertname: CrosswireTranslatorFailing
        eval_time: 140m
        exp_alerts:
          - exp_labels: { job: crosswire, severity: warning }
            exp_annotations:
              summary: The translator does not work, so quotes are shown untranslated.
              action: The summarizer's log names the cause. Check translator.mirror, or translator.url and its key.

  - name: one destination fails for long, and another briefly
    interval: 1m
    input_series:
      - series: crosswire_destination_up{job="crosswire",destination="desk"}
        values: 0x30
      - series: crosswire_destination_up{job="crosswire",destination="chat"}
        values: 1x10 0x5 1x15
    alert_rule_test:
      - { alertname: CrosswireDeliveriesFailing, eval_time: 5m }
      - alertname: CrosswireDeliveriesFailing
        eval_time: 15m
        exp_alerts:
          - exp_labels: { job: crosswire, severity: warning, destination: desk }
            exp_annotations:
              summary: Alerts are not reaching desk.
              action: Run "crosswire alerts test" for the cause. They are tried again until delivery.giveUpAfter.

  - name: a record is set aside
    interval: 1m
    input_series:
      - series: crosswire_dead_letters_total{job="crosswire",stage="embed"}
        values: 0x10 1x90
    alert_rule_test:
      - { alertname: CrosswireDeadLetters, eval_time: 5m }
      - alertname: CrosswireDeadLetters
        eval_time: 20m
        exp_alerts:
          - exp_labels: { job: crosswire, severity: warning, stage: embed }
            exp_annotations:
              summary: embed has set records aside in the last hour.
              action: Run "crosswire dead-letters list" for each one's cause, and "dead-letters resend" once that is gone.
      - { alertname: CrosswireDeadLetters, eval_time: 90m }

  - name: input was lost before the first scrape
    interval: 1m
    input_series:
      - series: crosswire_kafka_skipped_offsets_total{job="crosswire",stage="embed"}
        values: 40x90
      - series: crosswire_kafka_skipped_offsets_total{job="crosswire",stage="cluster"}
        values: 0x90
    alert_rule_test:
      - alertname: CrosswireInputLost
        eval_time: 5m
        exp_alerts:
          - exp_labels: { job: crosswire, severity: critical, stage: embed }
            exp_annotations:
              summary: Kafka's retention removed records before embed had read them.
              action: Raise the setting retention, and find why the stage was down for that long.
      - { alertname: CrosswireInputLost, eval_time: 70m }

  - name: the brokers are away for a moment, and later until the process exits
    interval: 1m
    input_series:
      - series: crosswire_kafka_outage_seconds{job="crosswire"}
        values: 0 20 0x7 60 120 180 240 300 stale
    alert_rule_test:
      - { alertname: CrosswireBrokersDown, eval_time: 2m }
      - alertname: CrosswireBrokersDown
        eval_time: 10m
        exp_alerts:
          - exp_labels: { job: crosswire, severity: critical }
            exp_annotations:
              summary: Requests to Kafka have failed for 1m 0s.
              action: /healthz and the log name the broker. Nothing is lost, but processes exit after kafka.outageLimit.
      - { alertname: CrosswireBrokersDown, eval_time: 25m }

  - name: a stage waits for a moment, and later for long
    interval: 1m
    input_series:
      - series: crosswire_waiting_causes{job="crosswire"}
        values: 1 1 0x7 1x9 0x5
    alert_rule_test:
      - { alertname: CrosswireWaiting, eval_time: 1m }
      - alertname: CrosswireWaiting
        eval_time: 16m
        exp_alerts:
          - exp_labels: { job: crosswire, severity: critical }
            exp_annotations:
              summary: A stage has been waiting for five minutes, as for a full disk or an embeddings server.
              action: /healthz and the log name the cause. Work goes on by itself once that is gone.
      - { alertname: CrosswireWaiting, eval_time: 22m }
