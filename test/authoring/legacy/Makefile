plate: main.o kernels/kernels.o
	$(CC) $^ -o $@ @kernels/kernels.ldflags

main.o: main.c | kernels/kernels.o
	$(CC) $(CFLAGS) -DCOLS=6 @kernels/kernels.cflags -c $<

kernels/kernels.o: FORCE
	tutti compose --library kernels plate.h plate.c plate.cl --flags="-DCOLS=6" -o kernels --build

FORCE:
