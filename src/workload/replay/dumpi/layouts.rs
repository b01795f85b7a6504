//! The arguments that each of DUMPI's records holds. Records carry no length, so all must be known.

use std::sync::LazyLock;

/// A name and a layout, by function number.
pub static CALLS: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    LAYOUTS.split_whitespace().map(|call| call.split_once(':').unwrap_or((call, ""))).collect()
});

/// In a layout `b`, `h`, `i` and `l` are integers of 1, 2, 4 and 8 bytes, and `s` is a list of
/// statuses. `*` makes a list of what follows. `m` is the caller's rank and `r` the root, 4 bytes
/// each, and what follows `?` is there only if those two are equal.
const LAYOUTS: &str = "
    MPI_Send:ihiih MPI_Recv:ihiihs MPI_Get_count:shi MPI_Bsend:ihiih MPI_Ssend:ihiih MPI_Rsend:ihiih
    MPI_Buffer_attach:i MPI_Buffer_detach:i MPI_Isend:ihiihi MPI_Ibsend:ihiihi MPI_Issend:ihiihi
    MPI_Irsend:ihiihi MPI_Irecv:ihiihi MPI_Wait:is MPI_Test:iis MPI_Request_free:i MPI_Waitany:i*iis
    MPI_Testany:i*iiis MPI_Waitall:i*is MPI_Testall:i*iis MPI_Waitsome:i*ii*is MPI_Testsome:i*ii*is
    MPI_Iprobe:iihis MPI_Probe:iihs MPI_Cancel:i MPI_Test_cancelled:si MPI_Send_init:ihiihi
    MPI_Bsend_init:ihiihi MPI_Ssend_init:ihiihi MPI_Rsend_init:ihiihi MPI_Recv_init:ihiihi MPI_Start:i
    MPI_Startall:i*i MPI_Sendrecv:ihiiihiihs MPI_Sendrecv_replace:ihiiiihs MPI_Type_contiguous:ihh
    MPI_Type_vector:iiihh MPI_Type_hvector:iiihh MPI_Type_indexed:i*i*ihh MPI_Type_hindexed:i*i*ihh
    MPI_Type_struct:i*i*i*hh MPI_Address:i MPI_Type_extent:hi MPI_Type_size:hi MPI_Type_lb:hi
    MPI_Type_ub:hi MPI_Type_commit:h MPI_Type_free:h MPI_Get_elements:shi MPI_Pack:ihiiih
    MPI_Unpack:iiiihh MPI_Pack_size:ihhi MPI_Barrier:h MPI_Bcast:ihih MPI_Gather:mihrh?i?h
    MPI_Gatherv:miihrh?*i?*ih MPI_Scatter:mihrh?i?h MPI_Scatterv:mihihrh?*i?*i MPI_Allgather:ihihh
    MPI_Allgatherv:iih*i*ihh MPI_Alltoall:ihihh MPI_Alltoallv:i*i*ih*i*ihh MPI_Reduce:ihbih
    MPI_Op_create:ib MPI_Op_free:b MPI_Allreduce:ihbh MPI_Reduce_scatter:i*ihbh MPI_Scan:ihbh
    MPI_Group_size:hi MPI_Group_rank:hi MPI_Group_translate_ranks:hi*ih*i MPI_Group_compare:hhb
    MPI_Comm_group:hh MPI_Group_union:hhh MPI_Group_intersection:hhh MPI_Group_difference:hhh
    MPI_Group_incl:hi*ih MPI_Group_excl:hi*ih MPI_Group_range_incl:hi**ih MPI_Group_range_excl:hi**ih
    MPI_Group_free:h MPI_Comm_size:hi MPI_Comm_rank:hi MPI_Comm_compare:hhb MPI_Comm_dup:hh
    MPI_Comm_create:hhh MPI_Comm_split:hiih MPI_Comm_free:h MPI_Comm_test_inter:hi MPI_Comm_remote_size:hi
    MPI_Comm_remote_group:hh MPI_Intercomm_create:hihiih MPI_Intercomm_merge:hih MPI_Keyval_create:h
    MPI_Keyval_free:h MPI_Attr_put:hi MPI_Attr_get:hii MPI_Attr_delete:hi MPI_Topo_test:hb
    MPI_Cart_create:hi*i*iih MPI_Dims_create:ii*i*i MPI_Graph_create:ihi*i*iih MPI_Graphdims_get:hii
    MPI_Graph_get:iihii*i*i MPI_Cartdim_get:hi MPI_Cart_get:ihi*i*i*i MPI_Cart_rank:ih*ii
    MPI_Cart_coords:ihii*i MPI_Graph_neighbors_count:hii MPI_Graph_neighbors:ihii*i MPI_Cart_shift:hiiii
    MPI_Cart_sub:ih*ih MPI_Cart_map:hi*i*ii MPI_Graph_map:ihi*i*ii MPI_Get_processor_name:*bi
    MPI_Get_version:ii MPI_Errhandler_create:h MPI_Errhandler_set:hh MPI_Errhandler_get:hh
    MPI_Errhandler_free:h MPI_Error_string:i*bi MPI_Error_class:ii MPI_Wtime MPI_Wtick MPI_Init:**b
    MPI_Finalize MPI_Initialized:i MPI_Abort:hi MPI_Pcontrol MPI_Close_port:*b MPI_Comm_accept:*bhihh
    MPI_Comm_connect:*bhihh MPI_Comm_disconnect:h MPI_Comm_get_parent:h MPI_Comm_join:ih
    MPI_Comm_spawn:mrhh?*b?**b?i?h?*i MPI_Comm_spawn_multiple:imrhh?i?**b?***b?*i?*h?*i
    MPI_Lookup_name:*bh*b MPI_Open_port:h*b MPI_Publish_name:*bh*b MPI_Unpublish_name:*bh*b
    MPI_Accumulate:ihiiihbh MPI_Get:ihiiihh MPI_Put:ihiiihh MPI_Win_complete:h MPI_Win_create:iihhh
    MPI_Win_fence:bh MPI_Win_free:h MPI_Win_get_group:hh MPI_Win_lock:bibh MPI_Win_post:hbh
    MPI_Win_start:hbh MPI_Win_test:hi MPI_Win_unlock:ih MPI_Win_wait:h MPI_Alltoallw:i*i*i*h*i*i*hh
    MPI_Exscan:ihbh MPI_Add_error_class:i MPI_Add_error_code:ii MPI_Add_error_string:i*b
    MPI_Comm_call_errhandler:hi MPI_Comm_create_keyval:h MPI_Comm_delete_attr:hh MPI_Comm_free_keyval:h
    MPI_Comm_get_attr:hhi MPI_Comm_get_name:h*bi MPI_Comm_set_attr:hh MPI_Comm_set_name:h*b
    MPI_File_call_errhandler:hi MPI_Grequest_complete:i MPI_Grequest_start:i MPI_Init_thread:**bbb
    MPI_Is_thread_main:i MPI_Query_thread:b MPI_Status_set_cancelled:si MPI_Status_set_elements:shi
    MPI_Type_create_keyval:h MPI_Type_delete_attr:hh MPI_Type_dup:hh MPI_Type_free_keyval:h
    MPI_Type_get_attr:hhi MPI_Type_get_contents:iiihiii*i*i*h MPI_Type_get_envelope:hiiib
    MPI_Type_get_name:h*bi MPI_Type_set_attr:hh MPI_Type_set_name:h*b MPI_Type_match_size:bih
    MPI_Win_call_errhandler:hi MPI_Win_create_keyval:h MPI_Win_delete_attr:hh MPI_Win_free_keyval:h
    MPI_Win_get_attr:hhi MPI_Win_get_name:h*bi MPI_Win_set_attr:hh MPI_Win_set_name:h*b MPI_Alloc_mem:ih
    MPI_Comm_create_errhandler:h MPI_Comm_get_errhandler:hh MPI_Comm_set_errhandler:hh
    MPI_File_create_errhandler:h MPI_File_get_errhandler:hh MPI_File_set_errhandler:hh MPI_Finalized:i
    MPI_Free_mem MPI_Get_address:i MPI_Info_create:h MPI_Info_delete:h*b MPI_Info_dup:hh MPI_Info_free:h
    MPI_Info_get:h*bi*bi MPI_Info_get_nkeys:hi MPI_Info_get_nthkey:hi*b MPI_Info_get_valuelen:h*bii
    MPI_Info_set:h*b*b MPI_Pack_external:*bihiii MPI_Pack_external_size:*bihi MPI_Request_get_status:iis
    MPI_Type_create_darray:iii*i*b*i*ibhh MPI_Type_create_hindexed:i*i*ihh MPI_Type_create_hvector:iiihh
    MPI_Type_create_indexed_block:ii*ihh MPI_Type_create_resized:hiih MPI_Type_create_struct:i*i*i*hh
    MPI_Type_create_subarray:i*i*i*ibhh MPI_Type_get_extent:hii MPI_Type_get_true_extent:hii
    MPI_Unpack_external:*biiiih MPI_Win_create_errhandler:h MPI_Win_get_errhandler:hh
    MPI_Win_set_errhandler:hh MPI_File_open:h*bbhh MPI_File_close:h MPI_File_delete:*bh
    MPI_File_set_size:hl MPI_File_preallocate:hl MPI_File_get_size:hl MPI_File_get_group:hh
    MPI_File_get_amode:hb MPI_File_set_info:hh MPI_File_get_info:hh MPI_File_set_view:hlhh*bh
    MPI_File_get_view:hlhh*b MPI_File_read_at:hlihs MPI_File_read_at_all:hlihs MPI_File_write_at:hlihs
    MPI_File_write_at_all:hlihs MPI_File_iread_at:hlihi MPI_File_iwrite_at:hlihi MPI_File_read:hihs
    MPI_File_read_all:hihs MPI_File_write:hihs MPI_File_write_all:hihs MPI_File_iread:hihi
    MPI_File_iwrite:hihi MPI_File_seek:hlb MPI_File_get_position:hl MPI_File_get_byte_offset:hll
    MPI_File_read_shared:hihs MPI_File_write_shared:hihs MPI_File_iread_shared:hihi
    MPI_File_iwrite_shared:hihi MPI_File_read_ordered:hihs MPI_File_write_ordered:hihs
    MPI_File_seek_shared:hlb MPI_File_get_position_shared:hl MPI_File_read_at_all_begin:hlih
    MPI_File_read_at_all_end:hs MPI_File_write_at_all_begin:hlih MPI_File_write_at_all_end:hs
    MPI_File_read_all_begin:hih MPI_File_read_all_end:hs MPI_File_write_all_begin:hih
    MPI_File_write_all_end:hs MPI_File_read_ordered_begin:hih MPI_File_read_ordered_end:hs
    MPI_File_write_ordered_begin:hih MPI_File_write_ordered_end:hs MPI_File_get_type_extent:hhi
    MPI_Register_datarep:*b MPI_File_set_atomicity:hi MPI_File_get_atomicity:hi MPI_File_sync:h
    MPIO_Test:iis MPIO_Wait:is MPIO_Testall:i*iis MPIO_Waitall:i*is MPIO_Testany:i*iiis MPIO_Waitany:i*iis
    MPIO_Waitsome:i*ii*is MPIO_Testsome:i*ii*is ALL_FUNCTIONS Function_enter:l Function_exit:l
    END_OF_STREAM";
