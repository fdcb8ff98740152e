format: 1
title: ValidArchPlatform is False on a healthy Azure pool
summary: An amd64 pool reports "Arch flag is not supported for platform".
category: bug
tickets: [HOSTEDCP-1113, openshift/hypershift#3072]
components: [HyperShift]
about: |
  The check was for any `arch` outside AWS, and the field defaults to amd64.
cluster: hypershift
platform: azure
timing: { launch: 5s, boot: 20s }
settle: 1s
steps:
  - say: A pool is created.
    run: |
      sim new nodepool web | oc create -f -
      sleep 5s
  - name: no fault is found with its architecture
    expect: oc get nodepool web -o jsonpath='{.status.conditions[?(@.type=="ValidArchPlatform")].message}'
    equals: ''
variants:
  before:
    versions: { openshift: '4.14.4' }
    breaks: [no fault is found with its architecture]
  after:
    versions: { openshift: '4.14.10' }
