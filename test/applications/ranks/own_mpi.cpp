// Tutti's ranks in a program that starts, uses and ends MPI itself.
#include <mpi.h>

#include "checks.hpp"

namespace {

struct EndsMpi {
    ~EndsMpi() {
        if (is_armed) {
            MPI_Finalize();
        }
    }
    bool is_armed = false;
} ends_mpi;

bool refuses_communicators = false;

void work(const std::string& how) {
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    REQUIRE(tutti::rank() == rank);

    // This would catch any message of Tutti's that went by the program's communicator.
    int letter = 0;
    MPI_Request open_ear = MPI_REQUEST_NULL;
    MPI_Irecv(&letter, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &open_ear);
    Numbers x(Home(0), 5000, 1), y(Home(last_rank()), 5000);
    for (unsigned round = 0; round < 20; ++round) {
        axpy(5000, 1, x, y);
        if (how == "exit" && rank == 1) {
            std::exit(3);
        }
        unsigned sum = 1;
        MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_UNSIGNED, MPI_SUM, MPI_COMM_WORLD);
        x.fill(sum);
    }
    if (how == "early" && rank == 1) {
        return;
    }
    REQUIRE(digest(1, y) == 1u + 19 * tutti::ranks());
    const int answer = 42;
    MPI_Send(&answer, 1, MPI_INT, (rank + 1) % tutti::ranks(), 0, MPI_COMM_WORLD);
    MPI_Wait(&open_ear, MPI_STATUS_IGNORE);
    REQUIRE(letter == answer);
    // It is still under way when MPI ends.
    y.fetch_to_all();
}

}  // namespace

// These stand in for MPI's own, through its profiling interface.

int MPI_Comm_dup(MPI_Comm comm, MPI_Comm* newcomm) {
    return refuses_communicators ? MPI_ERR_INTERN : PMPI_Comm_dup(comm, newcomm);
}

/// StarPU-MPI sends data with this, and may be built not to look at the result.
int MPI_Issend(const void* buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm,
               MPI_Request* request) {
    MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
    MPI_Comm_get_errhandler(comm, &handler);
    std::puts(handler == MPI_ERRORS_ARE_FATAL ? "a failed send ends the job"
                                              : "a failed send goes unnoticed");
    MPI_Errhandler_free(&handler);
    return PMPI_Issend(buf, count, datatype, dest, tag, comm, request);
}

int main(int argc, char** argv) {
    const std::string how = argv[1];
    if (how == "too_soon") {
        tutti::rank();
    }
    int level = 0;
    MPI_Init_thread(&argc, &argv, how == "funneled" ? MPI_THREAD_FUNNELED : MPI_THREAD_MULTIPLE, &level);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, how == "plain" ? MPI_ERRORS_ARE_FATAL : MPI_ERRORS_RETURN);
    refuses_communicators = how == "refused";
    work(how);
    ends_mpi.is_armed = how == "static";
    if (!ends_mpi.is_armed) {
        MPI_Finalize();
    }
    Numbers x(3, 1), y(3);
    axpy(3, 2, x, y);
    std::printf("rank %d of %d goes on alone: %u\n", tutti::rank(), tutti::ranks(), y[2].get());
}
