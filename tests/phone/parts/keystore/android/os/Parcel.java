package android.os;

/** Only named in signatures: nothing crosses a process here. */
public final class Parcel {}
