C     USE NOTHING
      SUBROUTINE LEGACY(X)
      USE COMPONENTS
      USE
     &  REPORTING
      REAL X(4)
      CALL REPORT('total', [TOTAL(4, X)])
      END
