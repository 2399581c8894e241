hetsched_library(policies
  SUBFOLDERS clusters common deadlines graphs planning residency search
  PUBLIC hetsched_sim
  PRIVATE ${GLPK_LIBRARY})
