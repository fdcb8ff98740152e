format: 1
title: A NodePool of 0 replicas looks broken
summary: AllMachinesReady has the reason NotFound, with "No Machines are created".
category: bug
tickets: [OCPBUGS-27161, openshift/hypershift#3472]
components: [HyperShift]
about: |
  The conditions did not tell a pool that wants no machines from one that could make none.
cluster: hypershift
timing: { launch: 5s, boot: 20s }
settle: 1s
steps:
  - say: An empty pool is created.
    run: |
      sim new nodepool web --replicas 0 | oc create -f -
      sleep 5s
  - name: having no machines is as expected
    expect: oc get nodepool web -o jsonpath='{.status.conditions[?(@.type=="AllMachinesReady")].reason}'
    equals: 'AsExpected'
variants:
  before:
    versions: { openshift: '4.14' }
    breaks: [having no machines is as expected]
  after:
    versions: { openshift: '4.15' }
