format: 1
title: A Machine whose instance is terminated at launch stays Provisioning
summary: It never fails, and repeats "Machine was already created, InstanceID is set in providerStatus".
category: bug
tickets: [OCPBUGS-15255]
components: [Machine API]
about: |
  EC2 can terminate an instance as soon as it is launched, as it does for a KMS key that cannot be used. The provider did not list terminated instances, and so waited for this one to appear.
cluster: openshift
settle: 1s
steps:
  - say: The Machine controller launches an instance, which is gone before it looks again.
    run: |
      sim hold mapi-machine
      sim new machineset web --replicas 1 | oc create -f -
      sleep 1s
      M=$(oc get machine -l machine.openshift.io/cluster-api-machineset=web -o jsonpath='{.items[0].metadata.name}')
      for pass in finalizer phase launch; do sim step mapi-machine $M; sleep 1s; done
      sim instance terminate $M
      sleep 2m
      sim resume mapi-machine
      sleep 1m
  - name: the Machine fails
    expect: oc get machine.m -l machine.openshift.io/cluster-api-machineset=web -o jsonpath='{.items[*].status.phase}'
    equals: Failed
  - name: it gets no second instance
    expect: sim instances | grep -c web- || true
    equals: "0"
variants:
  before:
    title: OpenShift 4.17
    versions: { openshift: "4.17" }
    breaks: [the Machine fails]
  after:
    title: OpenShift 4.18
    versions: { openshift: "4.18" }
