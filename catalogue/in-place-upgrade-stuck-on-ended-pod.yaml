format: 1
title: An in-place upgrade hangs after its daemon pod ends
summary: A machine-config-daemon pod fails before its Node is done, and the NodePool updates for ever.
category: bug
tickets: [OCPBUGS-88325, OCPBUGS-84308, openshift/hypershift#8434]
components: [HyperShift]
about: |
  The upgrader started a daemon pod only where there was none. One that had ended, as it may when its Node shuts down,
  was left in place.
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
  - say: The pool gets a new config, and the daemon pod fails while its Node reboots.
    run: |
      oc create configmap extra --from-file=config=config.yaml
      oc patch nodepool web --type merge -p '{"spec":{"config":[{"name":"extra"}]}}'
      sleep 30s
      POD=$(oc --context hosted get pod -n web-upgrade -o name)
      oc --context hosted patch $POD -n web-upgrade --subresource status --type merge -p '{"status":{"phase":"Failed"}}'
      sleep 5m
  - name: the upgrade finishes
    expect: oc get nodepool web -o jsonpath='{.status.conditions[?(@.type=="UpdatingConfig")].status}'
    equals: 'False'
settle: 10s
variants:
  before:
    versions: { openshift: '4.21' }
    breaks: [the upgrade finishes]
  after:
    versions: { openshift: '4.22' }
