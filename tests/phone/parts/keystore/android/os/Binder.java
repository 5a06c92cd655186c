package android.os;

/** A binder of this process: core/java/android/os/Binder.java gives its interface back without a transaction. */
public class Binder implements IBinder {
    private IInterface owner;
    private String descriptor;

    public static IBinder allowBlocking(IBinder binder) {
        return binder;
    }

    public void attachInterface(IInterface owner, String descriptor) {
        this.owner = owner;
        this.descriptor = descriptor;
    }

    public final void markVintfStability() {}

    @Override
    public IInterface queryLocalInterface(String wanted) {
        return wanted.equals(descriptor) ? owner : null;
    }

    @Override
    public String getInterfaceDescriptor() {
        return descriptor;
    }
}
