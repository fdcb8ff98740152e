format: 1
title: Naming rhel-9 replaces the machines of a pool that uses runc
summary: The pool is on RHEL 9 already, and still rolls.
category: bug
tickets: [CNTRLPLANE-3553, openshift/hypershift#8832]
components: [HyperShift]
about: |
  The pool's default stream was worked out as if no pool used runc, so on 5.0 it was always rhel-10.
cluster: hypershift
timing: { launch: 5s, boot: 20s }
settle: 1s
files:
  runc.yaml: |
    apiVersion: machineconfiguration.openshift.io/v1
    kind: ContainerRuntimeConfig
    metadata: { name: runtime }
    spec: { containerRuntimeConfig: { defaultRuntime: runc } }
steps:
  - setup: true
    run: |
      oc create configmap extra --from-file=config=runc.yaml
      sim new nodepool web | yq '.spec.config = [{"name": "extra"}]' | oc create -f -
      sleep 1m
  - say: The pool names its stream.
    run: |
      oc patch nodepool web --type merge -p '{"spec":{"osImageStream":{"name":"rhel-9"}}}'
      sleep 10s
  - name: no rollout starts
    expect: oc get machineset -n clusters-demo -o name | wc -l
    equals: '1'
variants:
  before:
    versions: { openshift: '5.0.0-0.nightly-2026-07-12' }
    breaks: [no rollout starts]
  after:
    versions: { openshift: '5.0' }
