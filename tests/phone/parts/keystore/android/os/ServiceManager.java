package android.os;

public final class ServiceManager {
    public static IBinder getService(String name) {
        return name.equals("android.system.keystore2.IKeystoreService/default") ? new keystore.Service() : null;
    }
}
