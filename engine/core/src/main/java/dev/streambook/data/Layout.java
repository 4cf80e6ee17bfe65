package dev.streambook.data;

/** The physical forms of a column, one for each kind of {@link VectorBuilder}. Few forms mean few loops to write. */
public enum Layout {
    LONG,
    DOUBLE,
    BYTES,
    OBJECT,
    ARRAY,
    MAP,
    STRUCT
}
