foreach part : ['evaluation', 'annotation', 'pileup', 'comparison', 'quantification', 'tracks']
  subdir(part)
endforeach
