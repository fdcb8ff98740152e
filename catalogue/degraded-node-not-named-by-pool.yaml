format: 1
title: An InPlace NodePool does not say why its upgrade failed
summary: UpdatingConfig gives only a hash, and not the degraded Node or the progress.
category: bug
tickets: [OCPBUGS-45322, openshift/hypershift#5222]
components: [HyperShift]
about: |
  Two parts of one reconcile set the Updating conditions. The later one had a message of its own, and reset
  UpdatingVersion's transition time each time.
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
  - say: A Node is degraded, and the pool gets a new config.
    run: |
      oc --context hosted annotate $(oc --context hosted get node -o name) machineconfiguration.openshift.io/state=Degraded machineconfiguration.openshift.io/reason=full
      oc create configmap extra --from-file=config=config.yaml
      oc patch nodepool web --type merge -p '{"spec":{"config":[{"name":"extra"}]}}'
      sleep 30s
  - name: the pool names the Node
    expect: oc get nodepool web -o jsonpath='{.status.conditions[?(@.type=="UpdatingConfig")].message}' | grep -c 'degraded' || true
    equals: '1'
settle: 10s
variants:
  before:
    versions: { openshift: '4.18' }
    breaks: [the pool names the Node]
  after:
    versions: { openshift: '4.19' }
