# Alerts show at http://localhost:9093. To send them on, give a receiver its email_configs, slack_configs or the like.
route:
  receiver: operators
  group_by: [alertname]
  routes:
    - matchers: ['story=~".+"']
      receiver: newsroom
      group_by: [alertname, story]

receivers:
  - name: operators
  - name: newsroom

inhibit_rules:
  # Where crosswire's own alerter has told of a story, Prometheus need not.
  - source_matchers: ['on="new-story"']
    target_matchers: ['alertname="CrosswireNewStory"']
    equal: [story]
  - source_matchers: ['on="blind-spot"']
    target_matchers: ['alertname="CrosswireBlindSpot"']
    equal: [story]
  - source_matchers: ['alertname="CrosswireAllFeedsDown"']
    target_matchers: ['alertname=~"CrosswireFeedsDown|CrosswireSilent"']
    equal: [job]
