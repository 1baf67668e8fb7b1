foreach part : ['evaluation', 'annotation', 'pileup', 'comparison']
  subdir(part)
endforeach
