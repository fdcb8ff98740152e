format: 1
title: The image of an Azure NodePool cannot be changed
summary: The edit is refused with "Image is immutable", so the pool can never boot a newer one.
category: bug
tickets: [OCPBUGS-38921, openshift/hypershift#4606]
components: [HyperShift]
about: |
  The field came with a rule that made it immutable.
cluster: hypershift
platform: azure
timing: { launch: 5s, boot: 20s }
settle: 1s
steps:
  - setup: true
    run: |
      sim new nodepool web | yq '.spec.platform.azure.image = {"type": "ImageID", "imageID": "old"}' | oc create -f -
      sleep 1m
  - say: The pool gets another image.
    run: |
      oc patch nodepool web --type merge -p '{"spec":{"platform":{"azure":{"image":{"imageID":"new"}}}}}' || true
  - name: the pool has the new image
    expect: oc get nodepool web -o jsonpath='{.spec.platform.azure.image.imageID}'
    equals: new
variants:
  before:
    versions: { openshift: '4.17.0-0.nightly-2024-08-15' }
    breaks: [the pool has the new image]
  after:
    versions: { openshift: '4.17.0' }
