# Each rule at its default, and at the values beside it. See alerts.mjs.
alerts:
  - { name: new-story 2, on: new-story, minPublishers: 2 }
  - { name: new-story 3, on: new-story, minPublishers: 3 }
  - { name: new-story 5, on: new-story, minPublishers: 5 }
  - { name: new-story 8, on: new-story, minPublishers: 8 }
  - { name: new-language 1, on: new-language, minPublishers: 1 }
  - { name: new-language 5, on: new-language, minPublishers: 5 }
  - { name: new-language 10, on: new-language, minPublishers: 10 }
  - { name: surge 4, on: surge, minPublishers: 4 }
  - { name: surge 6, on: surge, minPublishers: 6 }
  - { name: surge 10, on: surge, minPublishers: 10 }
  - { name: figures-differ 1, on: figures-differ, minPublishers: 1 }
  - { name: blind-spot 5, on: blind-spot, minPublishers: 5, wait: 6h }
  - { name: blind-spot 5 after 2h, on: blind-spot, minPublishers: 5, wait: 2h }
  - { name: blind-spot 5 after 12h, on: blind-spot, minPublishers: 5, wait: 12h }
  - { name: blind-spot 8, on: blind-spot, minPublishers: 8, wait: 6h }
