format: 1
title: An InPlace NodePool gets no health check after an upgrade
summary: ReachedIgnitionEndpoint turns False after an upgrade in place, so auto-repair cannot be turned on.
category: bug
tickets: [HOSTEDCP-979, openshift/hypershift#2960]
components: [HyperShift]
about: |
  The condition asked whether an instance had fetched the current config. Nodes that upgrade in place never do.
cluster: hypershift
files:
  config.yaml: |
    apiVersion: machineconfiguration.openshift.io/v1
    kind: MachineConfig
    metadata: { name: first }
    spec: { kernelArguments: [quiet] }
steps:
  - setup: true
    run: |
      sim new nodepool web --replicas 1 --upgrade-type InPlace | oc create -f -
      sleep 5m
  - say: The pool is upgraded in place, and then told to repair itself.
    run: |
      oc create configmap extra --from-file=config=config.yaml
      oc patch nodepool web --type merge -p '{"spec":{"config":[{"name":"extra"}]}}'
      sleep 5m
      oc patch nodepool web --type merge -p '{"spec":{"management":{"autoRepair":true}}}'
      sleep 10s
  - name: it has a health check
    expect: oc get machinehealthcheck -n clusters-demo -o name | wc -l
    equals: '1'
settle: 10s
variants:
  before:
    versions: { openshift: '4.14.0-0.nightly-2023-08-25' }
    breaks: [it has a health check]
  after:
    versions: { openshift: '4.14.0' }
