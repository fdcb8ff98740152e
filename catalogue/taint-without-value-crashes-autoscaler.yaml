format: 1
title: A taint with no value crashes the autoscaler
summary: "The autoscaler panics with \"interface conversion: interface {} is nil, not string\", and nothing scales."
about: |
  To imagine a Node of an empty MachineSet, the provider read each taint's value as a string. A taint may have none.
category: bug
components: [Autoscaler, Machine API]
tickets: [OCPBUGS-31421]
cluster: openshift
timing: { launch: 5s, boot: 20s }
settle: 1s
steps:
  - run: |
      sim new machineset reserved --replicas 0 --instance-type m6i.4xlarge | yq '.spec.template.spec.taints = [{"key": "team", "effect": "NoSchedule"}]' | oc create -f -
      sleep 5s
      sim new autoscaler reserved --min 0 --max 2 | oc apply -f -
      sim new workload app -n default --cpu 8 |
        yq '.spec.template.spec.tolerations = [{"key": "team", "operator": "Exists"}]' | oc create -f -
  - name: reserved grows
    expect: oc get machineset reserved -o jsonpath='{.spec.replicas}'
    equals: "1"
    within: 1m
variants:
  before:
    versions: { openshift: "4.15.0" }
    breaks: [reserved grows]
  after:
    versions: { openshift: "4.15" }
