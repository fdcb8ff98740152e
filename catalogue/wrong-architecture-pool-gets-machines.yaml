format: 1
title: A NodePool gets machines that its release cannot run on
summary: An arm64 pool launches instances in a cluster whose release image is for x86_64 alone.
category: bug
tickets: [HOSTEDCP-1871, openshift/hypershift#4538]
components: [HyperShift]
about: |
  Nothing compared the pool's architecture with that of its cluster's release image.
cluster: hypershift
steps:
  - say: An arm64 pool joins an x86_64 cluster.
    run: |
      oc patch hostedcluster demo --type merge -p '{"spec":{"release":{"image":"quay.io/openshift-release-dev/ocp-release:4.17.1-x86_64"}}}'
      sim new nodepool web --instance-type m6g.xlarge | sed 's/^spec:/spec:\n  arch: arm64/' | oc create -f -
      sleep 30s
  - name: it gets no machine
    expect: oc get machine -n clusters-demo -o name | wc -l
    equals: '0'
settle: 10s
variants:
  before:
    versions: { openshift: '4.17.0' }
    breaks: [it gets no machine]
  after:
    versions: { openshift: '4.17' }
