# The settings of every service under Compose; docs/configuration.md lists them all.
# This folder is /etc/crosswire in the containers.
languages: [en]

# With none named, the bundled outlets are followed.
# feeds: [/etc/crosswire/feeds.opml]

alerts:
  - { on: new-story, to: [alertmanager] }
  - { on: blind-spot, to: [alertmanager] }
destinations:
  alertmanager: { type: alertmanager, url: "http://alertmanager:9093" }
