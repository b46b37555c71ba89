name: sgns
pretrained: true
