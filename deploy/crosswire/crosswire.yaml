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
  # editors:
  #   type: mail
  #   url: smtp://mail.example.org
  #   user: crosswire
  #   password: { env: MAIL_PASSWORD }  # set it where you run docker compose
  #   from: crosswire@example.org
  #   to: [editors@example.org]

# A container's own time zone is UTC.
# briefings:
#   - { at: "07:00", timeZone: Europe/Paris, to: [editors] }
