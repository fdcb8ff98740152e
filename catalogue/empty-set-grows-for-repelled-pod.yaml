format: 1
title: An empty tainted set grows for a pod that it repels
summary: The autoscaler adds a machine to a tainted MachineSet at 0 replicas, and the pod stays Pending.
about: |
  The provider dropped the taints of a set's template, so the Node that it imagined for an empty set looked untainted.
category: bug
components: [Autoscaler, Machine API]
tickets: [OCPBUGS-27509]
cluster: openshift
timing: { launch: 5s, boot: 20s }
settle: 1s
steps:
  - run: |
      sim new machineset reserved --replicas 0 --instance-type m6i.4xlarge | yq '.spec.template.spec.taints = [{"key": "team", "value": "maps", "effect": "NoSchedule"}]' | oc create -f -
      sleep 5s
      sim new autoscaler reserved --min 0 --max 2 | oc apply -f -
      sim new workload app -n default --cpu 8 | oc create -f -
  - name: reserved keeps its size
    expect: oc get machineset reserved -o jsonpath='{.spec.replicas}'
    equals: "0"
    throughout: 1m
variants:
  before:
    versions: { openshift: "4.14.10" }
    breaks: [reserved keeps its size]
  after:
    versions: { openshift: "4.14" }
