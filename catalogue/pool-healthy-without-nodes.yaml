format: 1
title: A NodePool says AllNodesHealthy while it has no node
summary: Cluster API has not looked at a new Machine yet, and AllNodesHealthy is True.
category: bug
tickets: [CNTRLPLANE-2204, openshift/hypershift#8247]
components: [HyperShift]
about: |
  The condition looked only at Machines that had a NodeHealthy condition. A Machine that Cluster API has not
  reconciled has none.
cluster: hypershift
steps:
  - say: The Machine controller is down when the pool is created.
    run: |
      sim hold capi-machine
      sim new nodepool web | oc create -f -
      sleep 1m
  - name: the pool is not healthy
    expect: oc get nodepool web -o jsonpath='{.status.conditions[?(@.type=="AllNodesHealthy")].status}'
    equals: 'False'
settle: 10s
variants:
  before:
    versions: { openshift: '4.21' }
    breaks: [the pool is not healthy]
  after:
    versions: { openshift: '4.23' }
