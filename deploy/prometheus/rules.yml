# Every selector names job="crosswire". The chart puts the job of its release in that place.
groups:
  - name: crosswire-news
    rules:
      # A title changes as its story grows. As a label it would make each change a new alert, so it is looked up.
      - alert: CrosswireNewStory
        expr: |
          max by (job, namespace, story) (crosswire_top_story_publishers{job="crosswire"}) >= 3
          unless
          max by (job, namespace, story) (max_over_time(crosswire_top_story_publishers{job="crosswire"}[7d] offset 15m)) >= 3
          unless
          max by (job, namespace, story) (crosswire_top_story_publishers{job="crosswire",demo="true"})
        labels: { severity: info }
        annotations:
          summary: '{{ with printf `crosswire_top_story_publishers{job="crosswire",story=%q}` $labels.story | query }}{{ first . | label "title" }}{{ end }}'
          action: 'Read it at {{ with printf `crosswire_top_story_publishers{job="crosswire",story=%q}` $labels.story | query }}{{ first . | label "link" }}{{ end }}'

      - alert: CrosswireBlindSpot
        expr: |
          max by (job, namespace, story) (crosswire_blind_spot_publishers{job="crosswire"})
          unless
          max by (job, namespace, story) (max_over_time(crosswire_blind_spot_publishers{job="crosswire"}[7d] offset 15m))
          unless
          max by (job, namespace, story) (crosswire_blind_spot_publishers{job="crosswire",demo="true"})
        labels: { severity: info }
        annotations:
          summary: 'Not in your languages: {{ with printf `crosswire_blind_spot_publishers{job="crosswire",story=%q}` $labels.story | query }}{{ first . | label "title" }}{{ end }}'
          action: 'Read it at {{ with printf `crosswire_blind_spot_publishers{job="crosswire",story=%q}` $labels.story | query }}{{ first . | label "link" }}{{ end }}'

  - name: crosswire-faults
    rules:
      - alert: CrosswireServiceDown
        expr: |
          max by (job, namespace, stage) (crosswire_stage_active{job="crosswire"}) == 0
          or absent(crosswire_stage_active{job="crosswire",stage="ingest"})
          or absent(crosswire_stage_active{job="crosswire",stage="embed"})
          or absent(crosswire_stage_active{job="crosswire",stage="cluster"})
          or absent(crosswire_stage_active{job="crosswire",stage="summarizer"})
          or absent(crosswire_stage_active{job="crosswire",stage="alerter"})
          or label_replace(absent(crosswire_listed_stories{job="crosswire"}), "stage", "api", "", "")
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: No process is running {{ $labels.stage }}.
          action: Read its last log lines, and /readyz if it is up. Its input waits, so nothing is lost yet.

      # No "for": the process exits after kafka.outageLimit, and the series with it.
      - alert: CrosswireBrokersDown
        expr: max by (job, namespace) (max_over_time(crosswire_kafka_outage_seconds{job="crosswire"}[5m])) > 30
        labels: { severity: critical }
        annotations:
          summary: Requests to Kafka have failed for {{ $value | humanizeDuration }}.
          action: /healthz and the log name the broker. Nothing is lost, but processes exit after kafka.outageLimit.

      - alert: CrosswireWaiting
        expr: max by (job, namespace) (crosswire_waiting_causes{job="crosswire"}) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: A stage has been waiting for five minutes, as for a full disk or an embeddings server.
          action: /healthz and the log name the cause. Work goes on by itself once that is gone.

      - alert: CrosswireStageStuck
        expr: max by (job, namespace, stage) (crosswire_stage_step_seconds{job="crosswire"}) > 300
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.stage }} has been on one step for {{ $value | humanizeDuration }}."
          action: Check the disk, the brokers and any embeddings server. A restart is safe, and repeats the step.

      - alert: CrosswireStageLagging
        expr: max by (job, namespace, stage) (crosswire_stage_lag_records{job="crosswire"}) > 1000
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} records wait for {{ $labels.stage }}."
          action: If the lag is not falling, give the stage more CPU, or more copies if it is embed or summarizer.

      - alert: CrosswireSummariesSlow
        expr: |
          histogram_quantile(0.95, sum by (job, namespace, le) (rate(crosswire_revision_delay_seconds_bucket{job="crosswire"}[10m]))) > 60
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: One article in twenty takes more than a minute from fetch to summary.
          action: Find the stage that lags on the operations dashboard, and give it more CPU.

      - alert: CrosswireSilent
        expr: sum by (job, namespace) (increase(crosswire_cluster_articles_total{job="crosswire"}[10m])) == 0
        for: 2h
        labels: { severity: warning }
        annotations:
          summary: No article has reached a story for two hours.
          action: Run "crosswire feeds list" to see when each feed last had news, and check the lag of embed.

      - alert: CrosswireFeedsDown
        expr: |
          sum by (job, namespace) (crosswire_feeds{job="crosswire",state=~"failing|gone"})
          / sum by (job, namespace) (crosswire_feeds{job="crosswire"}) > 0.25
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value | humanizePercentage }} of the feeds are failing or gone."
          action: Run "crosswire feeds list" for each one's error, and replace those that are gone or blocked.

      - alert: CrosswireAllFeedsDown
        expr: |
          sum by (job, namespace) (crosswire_feeds{job="crosswire",state=~"failing|gone"}) > 0
          unless sum by (job, namespace) (crosswire_feeds{job="crosswire",state="ok"}) > 0
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: No feed answers.
          action: Check DNS, the proxy and the firewall between ingest and the internet.

      - alert: CrosswireWithoutModel
        expr: min by (job, namespace) (crosswire_encoder_ready{job="crosswire"}) == 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: The model is missing, so articles wait and no story is written.
          action: The log names the cause. Allow the download, set HF_ENDPOINT to a mirror, or give --model a folder.

      - alert: CrosswireTranslatorFailing
        expr: |
          sum by (job, namespace) (increase(crosswire_translations_total{job="crosswire",outcome="failed"}[30m])) > 0
          unless sum by (job, namespace) (increase(crosswire_translations_total{job="crosswire",outcome="translated"}[30m])) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: The translator does not work, so quotes are shown untranslated.
          action: The summarizer's log names the cause. Check translator.mirror, or translator.url and its key.

      - alert: CrosswireDeliveriesFailing
        expr: |
          min by (job, namespace, destination) (crosswire_destination_up{job="crosswire"}) == 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Alerts are not reaching {{ $labels.destination }}.
          action: Run "crosswire alerts test" for the cause. They are tried again until delivery.giveUpAfter.

      - alert: CrosswireDeadLetters
        expr: sum by (job, namespace, stage) (increase(crosswire_dead_letters_total{job="crosswire"}[1h])) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.stage }} has set records aside in the last hour."
          action: Run "crosswire dead-letters list" for each one's cause, and "dead-letters resend" once that is gone.

      - alert: CrosswireInputLost
        # The loss is counted as a task starts, which may be before its process is first scraped.
        expr: |
          sum by (job, namespace, stage) (
            crosswire_kafka_skipped_offsets_total{job="crosswire"} > 0
            unless crosswire_kafka_skipped_offsets_total{job="crosswire"} == crosswire_kafka_skipped_offsets_total{job="crosswire"} offset 1h
          )
        labels: { severity: critical }
        annotations:
          summary: Kafka's retention removed records before {{ $labels.stage }} had read them.
          action: Raise the setting retention, and find why the stage was down for that long.
