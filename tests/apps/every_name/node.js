// Takes every cipher and digest of Seine's through Node. every_name.sh reads the output.
const crypto = require('node:crypto');

const isSeines = name => /^(skein|threefish|twine|twofish)/.test(name);
const lengths = process.argv.slice(2).map(Number);

function attempt(work) {
    try {
        return work();
    } catch {
        return undefined;
    }
}

// A key wrap takes only its RFC's IV.
function roundTrip(name, ...pieces) {
    const {keyLength, ivLength, mode} = crypto.getCipherInfo(name);
    const key = Buffer.from(Array.from({length: keyLength}, (_, i) => i));
    const iv = ivLength ? Buffer.from(ivLength === 4 ? 'a65959a6' : 'a6'.repeat(ivLength), 'hex') : null;
    const hasTag = ['gcm', 'ccm', 'ocb'].includes(mode);
    const options = hasTag ? {authTagLength: name.startsWith('twine') ? 8 : 16} : {};

    const sealed = attempt(() => {
        const cipher = crypto.createCipheriv(name, key, iv, options);
        const data = Buffer.concat([...pieces.map(piece => cipher.update(piece)), cipher.final()]);
        return {data, tag: hasTag && cipher.getAuthTag()};
    });
    if (!sealed)
        return 'raises';
    const opened = attempt(() => {
        const cipher = crypto.createDecipheriv(name, key, iv, options);
        if (hasTag)
            cipher.setAuthTag(sealed.tag);
        return Buffer.concat([cipher.update(sealed.data), cipher.final()]);
    });
    return opened?.equals(Buffer.concat(pieces)) ? 'works' : 'unreadable';
}

for (const name of crypto.getCiphers().filter(isSeines)) {
    for (const length of lengths) {
        const text = Buffer.alloc(length, 'x');
        console.log('cipher', name, length, roundTrip(name, text));
        // In XTS each update is a message of its own.
        if (!name.endsWith('-xts'))
            console.log('cipher', name, length, 'twice', roundTrip(name, text, text));
    }
}

for (const name of crypto.getHashes().filter(isSeines)) {
    attempt(() => crypto.createHash(name, {outputLength: 200}).update('message').copy().digest());
    attempt(() => crypto.createHash(name, {outputLength: 0}).digest());
    attempt(() => crypto.hash(name, 'message'));
    attempt(() => crypto.createHmac(name, 'key'.repeat(100)).update('message').digest());
    attempt(() => crypto.pbkdf2Sync('password', 'saltsalt', 2, 200, name));
    attempt(() => crypto.hkdfSync(name, 'key', 'salt', 'info', 200));
    const hash = attempt(() => crypto.createHash(name).update('message').digest('hex'));
    console.log('digest', name, hash ?? 'raises');
}
