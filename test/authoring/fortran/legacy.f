      SUBROUTINE LEGACY
      DOUBLE PRECISION X(37), Y(37)
      X = 1
      Y = 10
      CALL DAXPY(37, 2D0, X, Y)
      CALL DAXPY(2, 5D0, X, Y)
      PRINT '(A, 2(1X, I0))', 'daxpy', NINT(Y(1)), NINT(Y(37))
      END
