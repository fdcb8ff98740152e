format: 1
title: A NodePool is Ready while its health check has given up
summary: Too many nodes are down for auto-repair to act, and no condition says so.
category: bug
tickets: [CNTRLPLANE-400, openshift/hypershift#9019]
components: [HyperShift]
about: |
  The pool copied Ready from its child alone. Now it reports the health check's RemediationAllowed there too.
cluster: hypershift
steps:
  - setup: true
    run: |
      sim new nodepool web --replicas 1 --upgrade-type Replace | oc create -f -
      oc patch nodepool web --type merge -p '{"spec":{"management":{"autoRepair":true}}}'
      oc annotate nodepool web hypershift.openshift.io/machine-health-check-max-unhealthy=0
      sleep 5m
  - say: The Node fails, and the health check may repair none.
    run: |
      sim node $(oc --context hosted get node -o name) not-ready
      sleep 1m
  - name: the pool says why
    expect: oc get nodepool web -o jsonpath='{.status.conditions[?(@.type=="Ready")].reason}'
    equals: 'TooManyUnhealthy'
settle: 10s
variants:
  before:
    versions: { openshift: '4.22' }
    breaks: [the pool says why]
  after:
    versions: { openshift: '4.23' }
