apiVersion: v2
name: crosswire
description: A streaming news monitor, as one pod or as a workload for each service on your own Kafka
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.25.0-0"
keywords: [news, feeds, kafka, summarization]
