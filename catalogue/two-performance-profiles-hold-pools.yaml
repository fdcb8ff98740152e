format: 1
title: Two NodePools with a PerformanceProfile stop scaling
summary: Each reconcile fails with "there cannot be more than one PerformanceProfile ConfigMap status per NodePool".
category: bug
tickets: [OCPBUGS-38463, openshift/hypershift#4556]
components: [HyperShift]
about: |
  A pool listed the profile statuses of its whole cluster, and not only its own.
cluster: hypershift
timing: { launch: 5s, boot: 20s }
settle: 1s
files:
  profile.yaml: |
    apiVersion: performance.openshift.io/v2
    kind: PerformanceProfile
    metadata: { name: fast }
    spec: { cpu: { isolated: 2-3, reserved: 0-1 } }
steps:
  - setup: true
    run: |
      oc create configmap profile --from-file=tuning=profile.yaml
      for name in web api; do
        sim new nodepool $name --replicas 0 | yq '.spec.tuningConfig = [{"name": "profile"}]' | oc create -f -
      done
      sleep 5s
  - say: One of the pools is scaled up.
    run: |
      oc scale nodepool web --replicas 1
  - name: a machine comes
    expect: oc get machine -n clusters-demo -o name | wc -l
    equals: '1'
    within: 30s
variants:
  before:
    versions: { openshift: '4.17.0' }
    breaks: [a machine comes]
  after:
    versions: { openshift: '4.17' }
