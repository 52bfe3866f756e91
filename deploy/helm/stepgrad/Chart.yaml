apiVersion: v2
name: stepgrad
description: Backpropagation, step by step. The gateway, the engine service and the render service.
type: application
version: 0.1.0
appVersion: "0.1.0"
kubeVersion: ">=1.25.0-0"
